import { howLow } from '../../../contracts/jobs/narration.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { areaBetween } from '../../../contracts/rig/areas.ts';
import type { Lesson } from '../../../contracts/rig/bring-up.ts';
import { BED_MARKERS } from '../../../contracts/rig/camera-model.ts';
import { isWhole, notHomed, type Pose } from '../../../contracts/rig/motion.ts';
import { noGantry } from '../../../contracts/rig/rig.ts';
import { type ToolType, type Touchable, USUAL_OBJECT } from '../../../contracts/rig/tool.ts';
import { describeRig, jogRig, teachRig } from '../../../contracts/subjects/index.ts';
import { type LabOptions, withPlanner } from '../../../lib/terminal/connect.ts';
import { answer, tell } from '../../../lib/terminal/terminal.ts';
import { Pendant } from './jog-keys.ts';

export type Subject = 'markers' | 'area' | 'height';

export interface TeachOptions extends LabOptions {
  object?: Touchable;
  forget?: boolean;
  undo?: boolean;
  clearArea?: boolean;
}

export function fit(tool: ToolType, options: LabOptions): Promise<void> {
  return withPlanner(options, async ({ bus }, rig) => {
    await bus.call(teachRig, { rig }, { rig, lesson: { what: 'fitted', tool } });
    answer(options, { fitted: tool }, `Rig ${rig} now has its ${tool} tool on.`);
  });
}

/** Guided jogging. Each answer is stored at once, so quitting keeps what came before. */
export function teach(chosen: Subject[], options: TeachOptions): Promise<void> {
  return withPlanner(options, async (lab, rig) => {
    const { bus } = lab;
    const store = (lesson: Lesson) => bus.call(teachRig, { rig }, { rig, lesson });
    if (options.undo) {
      const undone = (await lab.measured(rig)).steps?.at(-1)?.step;
      await store({ what: 'undo' });
      return answer(options, { undone }, `Undid ${undone}.`);
    }
    if (options.clearArea) {
      await store({ what: 'play-area', area: null });
      return answer(options, { cleared: true }, `The play area of rig ${rig} is its profile's again.`);
    }
    if (options.forget) {
      await store({ what: 'nothing' });
      return answer(
        options,
        { forgotten: true },
        `Rig ${rig} has forgotten all that it was taught, and its calibration.`,
      );
    }

    const { status, geometry } = await bus.call(describeRig, { rig }, {});
    if (!geometry) throw noGantry(rig);
    await bus.call(jogRig, { rig }, { rig }); // Fails if the rig is busy or stopped.
    if (!status.pose) throw notHomed();
    const { tool, homing } = geometry;
    const subjects = chosen.length > 0 ? chosen : ['markers', 'area', ...(homing.z === 'servo' ? [] : ['height'])];
    const pendant = new Pendant(bus, rig);

    async function ask(instruction: string): Promise<Pose> {
      tell(`\n${instruction}, then press Enter.`);
      const position = await pendant.jogUntilEnter();
      if (!position) throw new Failure('cancelled', 'Teaching was broken off; the earlier answers are kept.');
      if (!isWhole(position)) throw notHomed();
      return position;
    }

    if (subjects.includes('markers')) {
      for (const colour of BED_MARKERS) {
        const touched = await ask(`Bring the tip down onto the cross of the ${colour} marker`);
        await pendant.whileMoving(store({ what: 'bed-marker', colour }));
        answer(
          options,
          { marker: colour, ...touched },
          `The ${colour} marker is at X ${touched.xMm} Y ${touched.yMm}.`,
        );
      }
    }
    if (subjects.includes('area')) {
      const first = await ask('Bring the tip over one corner of the play area');
      const second = await ask('Bring the tip over the opposite corner');
      const area = areaBetween(first, second);
      await store({ what: 'play-area', area });
      answer(options, { playArea: area }, `The play area is X ${area.xMm.join(' to ')}, Y ${area.yMm.join(' to ')}.`);
    }
    if (subjects.includes('height')) {
      const object = options.object ?? USUAL_OBJECT[tool.type];
      const { zMm } = await ask(`Lay the ${object} on the bed, and lower the ${tool.type} until it ${howLow(tool)}`);
      await pendant.whileMoving(store({ what: 'touch-height', object }));
      answer(options, { object, touchZMm: zMm }, `The ${tool.type} touches the ${object} at Z ${zMm}.`);
    }
    if (subjects.includes('markers')) tell('\nNext, run "tablehand calibrate".');
  });
}
