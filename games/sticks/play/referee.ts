import { Failure } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { compareFrames } from '../../../contracts/subjects/index.ts';
import { Arm } from '../../../lib/head/arm.ts';
import { home } from '../../../lib/head/homing.ts';
import type { Picture, Reader, Seen } from '../../../lib/table/table.ts';
import { warningsOf } from '../show/words.ts';
import type { Lifter, Sight } from './clear-pile.ts';
import { type Mat, matReader, sightOf, type SticksTable } from './mat-reader.ts';
import { planFor } from './programs.ts';
import { changesBetween } from './tracking.ts';

/** Of pictures that look as they did. A faint stick can go without the picture seeming to change. */
const READ_EVERY = 18;
/** Only to tell a hand by its size. */
const USUAL_STICK_MM = 3;

/** A head that only keeps out of the way needs no calibration, and no markers unless a mat is to be found. */
class Onlooker extends Arm {
  override begin(): Promise<void> {
    return home(this.head, this.eye);
  }

  override pictureOf(frame: Frame): Promise<Picture> {
    return 'sticks' in this.head.geometry ? super.pictureOf(frame) : this.pictureFrom(frame, this.head.carriage);
  }
}

/** A person lifts, and the camera says which stick went and which moved. */
export function referee(table: SticksTable): Lifter<Sight> {
  table.useArm((machine) => new Onlooker(machine));
  const reader: Reader<Mat> = {
    ...matReader(table),
    isSame,
    pxPerMmIn: ({ pile }) => pile && pile.sticks[0]!.widthPx / USUAL_STICK_MM,
  };
  let seen: Seen<Mat>;
  return {
    by: 'person',
    look: async () => sightOf((seen = await table.look(reader))),
    async decide(pile) {
      const plan = await planFor(table, pile);
      const [next] = plan.lifts;
      const { stick, grip } = next!;
      const warnings = warningsOf(plan, next!).map((warning) => ` It ${warning}.`);
      const instruction = `Lift stick ${stick} straight up, and take it out of view.${warnings.join('')}`;
      return {
        plan,
        stick,
        async lift() {
          await table.ask({ instruction, at: grip });
          return sightOf((seen = await table.untilChanged(sparing(table, reader, seen), seen)));
        },
      };
    },
  };
}

function isSame({ pile: before }: Mat, { pile: after }: Mat): boolean {
  const { gone, moved } = changesBetween(before?.sticks ?? [], after, { lastId: 0 });
  return gone.length + moved.length === 0 && (after?.sticks.length ?? 0) <= (before?.sticks.length ?? 0);
}

/** A pile takes long to read, so this reads only pictures that are still, and mostly only those that have changed. */
function sparing(table: SticksTable, reader: Reader<Mat>, last: Seen<Mat>): Reader<Mat> {
  let [glances, hasChanged] = [0, false];
  return {
    ...reader,
    async read(picture, circumstances) {
      if (circumstances.isStill === false) {
        throw new Failure('unsure', 'Something stays over the sticks, or keeps moving; clear the view.');
      }
      const mustRead = hasChanged || ++glances % READ_EVERY === 0;
      const comparison = { frame: picture.frame, previous: last.frame };
      if (!mustRead && (await table.call(compareFrames, comparison)).isStill) return last.scene;
      const mat = await reader.read(picture, circumstances);
      hasChanged = !isSame(last.scene, mat);
      return mat;
    },
  };
}
