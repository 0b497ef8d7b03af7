import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { BuildOptions } from 'esbuild';
import { compress } from 'lzma1';
import { PLAYER_PATH } from '../../shared/site/release.ts';
import { type Bundle, bundle, FOR_BROWSERS, ROOT } from './bundle.ts';
import type { Files } from './files.ts';
import { LEAN_MODULES } from './lean-modules.ts';
import { wordsOf } from './member-uses.ts';
import { noticesFor } from './notices.ts';
import { minify, shrinkTogether } from './shrink.ts';

export const PLAYER_FILE: string = PLAYER_PATH.slice(1);

const CLASSIC: BuildOptions = {
  ...FOR_BROWSERS,
  format: 'iife',
  legalComments: 'none',
  dropLabels: ['NAMES'],
  plugins: [LEAN_MODULES],
};

/** Of 9. From 8 on it looks for the longest matches. */
const LZMA_EFFORT = 8;

const textOf = ({ files }: Bundle): string => `${Buffer.from([...files.values()][0])}`;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text that means the same in a page of any encoding, and inside a `<script>`. */
const fitForHtml = (script: string): string => script.replace(/[\u0080-\uffff]|<(?=!--|\/script)/gi, escaped);

/** In Latin-1 and with the fewest escapes, the string that holds a WebAssembly module is its bytes, which pack best. */
function packed(script: string): string {
  const bare = (literal: string): string =>
    `"${runInNewContext(literal).replace(/[\\"\r\n]/g, (sign: string) => JSON.stringify(sign).slice(1, -1))}"`;
  const text = script.replace(/`\\0asm(?:[^`\\]|\\.)*`/gs, bare).replace(/[\u0100-\uffff]/g, escaped);
  return Buffer.from(compress(Buffer.from(text, 'latin1'), LZMA_EFFORT)).toString('base64');
}

/** The script travels alone, so it names the packages in it and their owners. */
function creditsIn(notices: string): string {
  const lines = new Set(notices.match(/(?<=^-{80}\n).+|^Copyright (?:\(c\) )?\d.+/gm));
  const heading =
    '<life-player>, of Lifeleap. The licences of these parts are in its package, in dist/player/NOTICES.txt.';
  return `/*! ${[heading, ...lines].join('\n')}\n*/\n`;
}

/**
 * A page may load the script twice, and a server that renders the page may import it. The script gets its `texts` as
 * arguments, since gzip does better when they stand apart from the code.
 */
const runOnce = (script: string, texts: Record<string, string>): string =>
  `globalThis.customElements&&!customElements.get("life-player")&&((${Object.keys(texts)})=>{${script}})` +
  `(${Object.values(texts).map((text) => JSON.stringify(text))});\n`;

async function bundleOnce(): Promise<Files> {
  const [main, worker, unpacker, styles, popupStyles] = await Promise.all(
    [
      'element/main.ts',
      'element/worker.ts',
      'element/unpacking-worker.ts',
      'styles/element.css',
      'styles/popup.css',
    ].map((entry) => bundle({ ...CLASSIC, entryPoints: [`web/${entry}`] })),
  );
  const types = readFileSync(join(ROOT, 'web/element/api.ts'), 'utf8');
  const [mainScript, workerScript] = shrinkTogether([main, worker].map(textOf), {
    open: wordsOf(types.replace(/\/\*.*\*\/|\/\/.*/g, '')),
    // A player reads patterns, and writes none.
    optional: ['writers'],
  });
  const script = runOnce(mainScript, {
    UNPACKER: minify(textOf(unpacker)),
    // A shadow tree has no `:root`, where the page's style sheets keep their colours.
    STYLES: textOf(styles).replaceAll(':root', '.player'),
    POPUP_STYLES: textOf(popupStyles),
    PACKED_WORKER: packed(workerScript),
  });
  const notices = noticesFor(Object.assign({}, ...[worker, unpacker, main].map(({ outputs }) => outputs)), ROOT);
  return new Map([
    [PLAYER_FILE, fitForHtml(creditsIn(notices) + script)],
    ['NOTICES.txt', notices],
    ['life-player.d.ts', types],
  ]);
}

let bundled: Promise<Files> | undefined;

/** The folder of `<life-player>`. The site has its script too, so it is bundled once for both. */
export function bundlePlayer(): Promise<Files> {
  bundled ??= bundleOnce();
  return bundled;
}
