import * as z from 'zod/mini';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Spells each part of a schema as the released document does, so that clients generated from it keep their types. */
function respell(key: string, value: unknown): unknown {
  if ((key === 'minimum' || key === 'maximum') && Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER) return undefined;
  const { type, anyOf, const: only, ...rest }: JsonSchema = Object(value);
  if (Array.isArray(type)) return { ...rest, anyOf: type.map((each) => ({ type: each })) };
  // A zip file is a seed that no JSON can be, and comes out as the empty schema.
  if (key === 'anyOf') return (value as object[]).filter((each) => Object.keys(each).length > 0);
  if (anyOf?.[1]?.type === 'null') return { ...rest, ...anyOf[0], type: [anyOf[0].type, 'null'] };
  return only === undefined ? value : { ...rest, type, enum: [only] };
}

/** An OpenAPI document with JSON Schema in the place of each schema of zod. Those with an `id` go to its `components`. */
export function withJsonSchemas(document: object): object {
  const schemas: Record<string, unknown> = {};
  const text = JSON.stringify(document, (_, value) => {
    if (!(value instanceof z.ZodMiniType)) return value;
    // Inside a list, a schema that has an id is written as a reference.
    const { items, $defs } = JSON.parse(
      JSON.stringify(z.toJSONSchema(z.array(value), { io: 'input', unrepresentable: 'any' })),
      respell,
    );
    Object.assign(schemas, $defs);
    return items;
  });
  const whole = JSON.stringify({ ...JSON.parse(text), components: { schemas } });
  return JSON.parse(whole.replaceAll('#/$defs/', '#/components/schemas/'));
}
