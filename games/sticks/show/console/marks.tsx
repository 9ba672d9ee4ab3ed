import { between, clamp, distance, type Point } from '../../../../contracts/messages/geometry.ts';
import { Label, Tag, Trace, unitOf } from '../../../../lib/console/pictures/picture.tsx';
import { SURE } from '../../rules/certainty.ts';
import { lengthOf, meetingOf, pointOn } from '../../rules/segments.ts';
import type { Crossing, PilePlan, PileScene, Stick } from '../../schemas/scene.ts';
import { warningsOf } from '../words.ts';

export const stickIn = ({ sticks }: PileScene, id: number): Stick => sticks.find((stick) => stick.id === id)!;

/** A short piece of the upper stick, where it lies on the lower. */
export function bridgeOf(pile: PileScene, { top, bottom }: Crossing): { at: Point; ends: Point[] } {
  const upper = stickIn(pile, top);
  const { onFirst } = meetingOf(upper, stickIn(pile, bottom));
  const reach = Math.max(upper.widthPx, 0.7 * unitOf(pile.picture)) / lengthOf(upper);
  return { at: pointOn(upper, onFirst), ends: [-1, 1].map((way) => pointOn(upper, onFirst + way * reach)) };
}

/** Each number goes past the end of its stick that has more room. */
function placesForNumbers({ sticks, picture }: PileScene, radiusPx: number): Map<number, Point> {
  const places = new Map<number, Point>();
  const inPicture = ([x, y]: Point): Point => [
    clamp(x, radiusPx, picture.widthPx - radiusPx),
    clamp(y, radiusPx, picture.heightPx - radiusPx),
  ];
  for (const stick of sticks) {
    const others = [...places.values(), ...sticks.flatMap((other) => (other === stick ? [] : [other.a, other.b]))];
    const roomAt = (place: Point) => Math.min(...others.map((other) => distance(place, other)));
    const past = (1.3 * radiusPx) / lengthOf(stick);
    const [first, second] = [-past, 1 + past].map((share) => inPicture(pointOn(stick, share))) as [Point, Point];
    places.set(stick.id, roomAt(first) >= roomAt(second) ? first : second);
  }
  return places;
}

function outlineOf(stick: Stick, unit: number): Point[] {
  const { a, b, widthPx } = stick;
  const share = (widthPx / 2 + 0.4 * unit) / lengthOf(stick);
  const [dx, dy] = [(a[1] - b[1]) * share, (b[0] - a[0]) * share];
  const beside = (along: number, side: number): Point => {
    const [x, y] = between(a, b, along);
    return [x + side * dx, y + side * dy];
  };
  return [beside(0, 1), beside(1, 1), beside(1, -1), beside(0, -1), beside(0, 1)];
}

interface Props {
  pile: PileScene;
  plan: PilePlan;
  /** Whose turn it is. Those before it in the order are shown as gone. */
  chosen?: number;
}

export function PileMarks({ pile, plan, chosen }: Props) {
  const unit = unitOf(pile.picture);
  const radiusPx = (pile.sticks.length > 20 ? 1.2 : 1.6) * unit;
  const places = placesForNumbers(pile, radiusPx);
  const turn = Math.max(0, plan.order.indexOf(chosen ?? 0));
  const gone = plan.order.slice(0, turn);
  const grip = plan.lifts.find(({ stick }) => stick === chosen)?.grip;
  return (
    <>
      {gone.map((id) => {
        const { a, b, widthPx } = stickIn(pile, id);
        return <polyline class="gone" points={[a, b].join(' ')} stroke-width={1.5 * widthPx} />;
      })}
      {pile.crossings
        .filter(({ top, bottom }) => !gone.includes(top) && !gone.includes(bottom))
        .map((crossing) => {
          const { at, ends } = bridgeOf(pile, crossing);
          return (
            <>
              <Trace class="crossing" points={ends} />
              {crossing.confidence < SURE && (
                <Tag class="doubt" at={[at[0] + unit, at[1] - unit]} radiusPx={0.65 * radiusPx}>
                  ?
                </Tag>
              )}
            </>
          );
        })}
      {grip && (
        <>
          <Trace class="path" points={outlineOf(stickIn(pile, chosen!), unit)} />
          <rect
            class="stop-on-path"
            x={grip[0] - 0.6 * unit}
            y={grip[1] - 0.6 * unit}
            width={1.2 * unit}
            height={1.2 * unit}
          />
        </>
      )}
      {plan.lifts.slice(turn).map((lift) => {
        const at = places.get(lift.stick)!;
        return (
          <>
            <Tag class={lift.stick === chosen ? 'chosen' : ''} at={at} radiusPx={radiusPx}>
              {lift.stick}
            </Tag>
            {warningsOf(plan, lift).length > 0 && (
              <g class="stick-warning" transform={`translate(${at.join()}) scale(${radiusPx}) translate(.95 -.85)`}>
                <path d="M0-.8l.75 1.3h-1.5z" />
                <Label size={0.9}>!</Label>
              </g>
            )}
          </>
        );
      })}
    </>
  );
}
