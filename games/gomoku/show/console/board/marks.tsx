import { Label } from '../../../../../lib/console/pictures/picture.tsx';
import type { Colour } from '../../../rules/board.ts';
import type { Spot } from './spots.ts';

const SHAPES = {
  cross: 'M-.19-.19l.38.38m0-.38l-.38.38',
  plus: 'M-.23 0h.46M0-.23v.46',
  star: 'M0-.25l.147.452-.385-.279h.476l-.385.279z',
  corners: 'M-.52-.2v-.32h.32m.4 0h.32v.32m0 .4v.32h-.32m-.4 0h-.32v-.32',
};

function signOf({ wanted, hint, loose }: Spot) {
  if (wanted) return wanted === 'empty' ? 'cross' : 'plus';
  return hint && !loose ? 'star' : undefined;
}

/** Every mark has a shape of its own, so that none is told by its colour alone. */
export function Marks({ spot, ghost }: { spot: Spot; ghost?: Colour }) {
  const { stone, number, loose, wanted, hint, chosen } = spot;
  const colour = wanted && wanted !== 'empty' ? wanted : (stone ?? loose ?? chosen ?? hint);
  const sign = signOf(spot);
  const isPlain = colour === stone && !wanted;
  return (
    <>
      {colour && <circle class={`stone ${colour} ${isPlain ? '' : 'faint'}`} r="0.46" />}
      {!colour && ghost && <circle class={`stone ${ghost} ghost`} r="0.46" />}
      {!colour && spot.isForbidden && <path class="forbidden" d={SHAPES.cross} />}
      {spot.isLast && isPlain && <circle class="last" r="0.39" />}
      {spot.isWinning && <circle class="winning" r="0.5" />}
      {wanted && !chosen && <circle class="wanted" r="0.54" />}
      {chosen && <path class="chosen" d={SHAPES.corners} />}
      {sign && <path class={`sign ${sign} on-${colour}`} d={SHAPES[sign]} />}
      {!sign && number && (
        <Label class={`on-${colour}`} size={number < 100 ? 0.42 : 0.32}>
          {number}
        </Label>
      )}
      {spot.rank && (
        <g class="rank">
          <circle r="0.32" />
          <Label size={0.42}>{spot.rank}</Label>
        </g>
      )}
      {spot.isDoubtful && (
        <g class="doubtful" transform="translate(.28 -.28)">
          <circle r="0.25" />
          <Label size={0.4}>?</Label>
        </g>
      )}
    </>
  );
}
