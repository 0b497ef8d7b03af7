// The build puts this in the place of Lucide's maker of icons, whose options the player does not use.

import { type FunctionComponent, h } from 'preact';

interface IconData {
  readonly node: readonly (readonly [tag: string, attributes: Record<string, string>])[];
}

const FRAME: Record<string, string> = {
  class: 'lucide',
  width: '24',
  height: '24',
  viewBox: '0 0 24 24',
  fill: 'none',
  stroke: 'currentColor',
  'stroke-width': '2',
  'stroke-linecap': 'round',
  'stroke-linejoin': 'round',
  'aria-hidden': 'true',
};

export default function plainIcon({ node }: IconData): FunctionComponent {
  return () => h('svg', FRAME, ...node.map(([tag, attributes]) => h(tag, attributes)));
}
