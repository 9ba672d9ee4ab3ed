import type { PuzzleName } from '../schemas/names.ts';

/** Game IDs that the real app dealt: hard presets, oblong grids and variants. */
export const EXAMPLES: Record<PuzzleName, string[]> = {
  unruly: ['8x8:AbCbkaeeeEBcJBbDb', '6x8u:eafhBLCAFBc'],
  lightup: ['7x7:a2i0a1aBh2h0a2a2i1a', '10x7:dBd10c3g2d0f20f2dBg0c0BdBd'],
  fifteen: ['4x4:15,8,7,5,1,13,3,10,4,14,11,9,2,12,0,6', '3x2:5,1,4,2,0,3'],
  galaxies: ['7x7:gzpfzqeqqfrh', '9x5:cmbhxxmnnku'],
  keen: [
    '6:_c__b__a3_5aa_da_a_a_3a_a_4aa_a_,a14m24d3s1m20a11s3d2s4a12s1a9m6m60',
    '5:a_a_7a__b__a__a_aa_abb,m12m10m15m6m4m20m3m8m5m6m40',
  ],
  loopy: ['7x7t0:3a3b11a1b3c32d2a1b123c21c33b3222d', '4x6t0:a201a3f1a12b2b2a3'],
  pearl: ['8x8:cWWcWbBdWfWgWBaBbWcBcWfBjB', '7x6:BaBaBkBaBcWaWaBWcWbWaWe'],
  range: ['9x6:a14b10a9b10f3t8f4b7a7b4a', '6x9:13_9g6f4g8d6g6f8g2_4'],
  tents: ['8x8:_ecb_ijeafb_i,1,2,2,1,2,2,1,1,2,2,1,1,1,2,1,2', '9x5:_fagcbicbc,1,1,1,0,2,0,1,1,2,2,1,3,1,2'],
  solo: [
    '3x3:b5a9a6a8c7e3b6b4_9a8a4d3_9d4d1_3d5a6a8_3b4b1e9c4a7a3a9b',
    '2x3:a5d4_6a5g4_2g5a3_6d2a',
    '3x3x:c5d6d4c2c6a3a1f1_6d8_9a5_3d2_3f3a7a9c9c3d8d4c',
    '6j:3_1a6b6f2h1f1b2a6_4,adaa__b_a_a_cadbdd____baab',
    '2x3k:zj,_aa__aa_aa__aa___b_ba__aa___a____a___b_a_,3_9a8a9a7_7c9a8a7b13_7_7a7c8_11a6e',
    '3x4:b10d3b12_11c5_11c2b10b11a6a10b7_5b7b8_12a11_10a4b6_5a4c7_11_1b11d5b12a8_7a1b6d3b9_4_6c10a8_11b10a3_5a4_8b6b4_9b7a5a3b2b11c12_8c3_12b9d4b',
  ],
};
