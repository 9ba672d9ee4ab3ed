// What a person teaches a rig, one step at a time. Each step can be undone.
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Lesson } from '../../../contracts/rig/bring-up.ts';
import { type Measured, NOTHING_MEASURED, tipToolOf } from '../../../contracts/rig/measured.ts';
import { beyondTravel } from '../../../contracts/rig/rig.ts';
import { USUAL_OBJECT } from '../../../contracts/rig/tool.ts';
import type { Head } from '../../../lib/head/head.ts';
import type { Eye } from '../../../lib/table/eye.ts';
import { toolsOf } from '../fitted-tool.ts';
import { recordTouch } from './calibrate.ts';

const LIFT_OFF_MM = 3;
const MOST_UNDONE = 10;

/** What is stored after a step that makes these changes. */
export function taught(step: string, before: Measured, changes: Partial<Measured> = {}): Measured {
  const { steps = [], ...was } = before;
  return { ...before, needsRehearsal: true, ...changes, steps: [...steps, { step, was }].slice(-MOST_UNDONE) };
}

export async function learn(lesson: Lesson, measured: Measured, head: Head, eye: Eye): Promise<Measured> {
  const { tool, travel, homing } = head.geometry;
  const { fitted, steps = [] } = measured;
  switch (lesson.what) {
    case 'nothing':
      return { ...NOTHING_MEASURED, fitted, steps: taught('forgetting everything', measured).steps };
    case 'undo': {
      const last = steps.at(-1);
      if (!last) throw new Failure('not-found', 'There is no step to undo.');
      return { ...last.was, fitted, steps: steps.slice(0, -1) };
    }
    case 'fitted': {
      const listed = toolsOf(head.geometry);
      if (listed.includes(lesson.tool)) return { ...measured, fitted: lesson.tool };
      throw new Failure('wrong-tool', `The rig's profile lists no ${lesson.tool} tool, only: ${listed.join(', ')}.`);
    }
    case 'bed-marker': {
      const { colour } = lesson;
      const touch = { ...(await recordTouch(head, eye, colour, measured)), tool: tool.type };
      return taught(`the touch on the ${colour} marker`, measured, {
        touches: { ...measured.touches, [colour]: touch },
      });
    }
    case 'play-area': {
      const { area } = lesson;
      const beyond =
        area && [0, 1].map((end) => beyondTravel({ xMm: area.xMm[end], yMm: area.yMm[end] }, travel)).find(Boolean);
      if (beyond) throw new Failure('out-of-reach', `The play area is refused: ${beyond}.`);
      const changes = { playArea: area ?? undefined, needsRehearsal: measured.needsRehearsal };
      return taught(area ? 'the play area' : 'clearing the play area', measured, changes);
    }
    case 'touch-height': {
      const { zMm } = head.pose;
      if (homing.z === 'servo')
        throw new Failure('wrong-tool', "A servo's touch height is set by its angle, in the profile.");
      if (zMm + LIFT_OFF_MM > travel.zMm[1])
        throw new Failure('out-of-reach', 'There is no room to lift the tool above that.');
      await head.move('lift off', [{ type: 'jog', zMm: LIFT_OFF_MM }]);
      const heights = { ...measured.touchHeights[tool.type], [lesson.object ?? USUAL_OBJECT[tool.type]]: zMm };
      // Once a second tool has been taught, the heights no longer tell which one the camera model is for.
      const tipTool = tipToolOf(measured);
      const touchHeights = { ...measured.touchHeights, [tool.type]: heights };
      return taught('the touch height', measured, { tipTool, touchHeights });
    }
  }
}
