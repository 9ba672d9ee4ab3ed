import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: '..s ..s sss', texts: '.1. 12. ...', discs: '... ... .k.', shapes: { r: 'M2.8 .2v.6l-.6-.3z' } },
  aim: 'Open every cell that hides no mine.',
  presets: { '9×9': '9x9n10', '16×16': '16x16n40' },
  clues: 'A number from 0 to 8, or F for a flag',
} satisfies CatalogueEntry;
