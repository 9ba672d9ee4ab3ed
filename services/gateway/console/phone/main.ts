// The page on which a phone measures for a rig.
import type { Felt, NextQuestion, PhoneReport } from '../../../../contracts/rig/phone.ts';
import { pause, Refusal, request } from '../../../../lib/console/lab/api.ts';
import { answerQuestions, type MeasuringPage, requestFor } from '../../../../lib/phone/answering.ts';

/** A screen tells of a touch within a few frames. */
const HEARING_MS = 80;
const RETRY_MS = 1000;

const note = document.getElementById('note')!;
const disc = document.getElementById('disc')!;
let touches = 0;
let latest: Felt['latest'];
let since = 0;

addEventListener('pointerdown', ({ clientX, clientY, timeStamp }) => {
  touches++;
  [latest, since] = [{ at: [clientX, clientY] }, timeStamp];
});
for (const end of ['pointerup', 'pointercancel'] as const)
  addEventListener(end, ({ timeStamp }) => (latest &&= { heldMs: timeStamp - since, ...latest }));
addEventListener('contextmenu', (event) => event.preventDefault());
addEventListener('hashchange', () => location.reload());

const page: MeasuringPage = {
  async show(wanted) {
    note.textContent = 'Lay this phone on the bed, under the stylus, and keep your fingers off the screen.';
    disc.hidden = !wanted;
    if (wanted) {
      const { at, radiusPx } = wanted;
      Object.assign(disc.style, { left: `${at[0]}px`, top: `${at[1]}px`, width: `${2 * radiusPx}px` });
    }
    await pause(HEARING_MS);
    // A page that is not on the screen feels nothing, and gets no frame: so it does not answer.
    await new Promise(requestAnimationFrame);
  },
  felt: () => ({ size: [innerWidth, innerHeight], touches, latest }),
};

async function exchange(report: PhoneReport): Promise<NextQuestion> {
  for (;;) {
    try {
      const response = await request(...requestFor(location.href, report));
      return (await response.json()) as NextQuestion;
    } catch (error) {
      if (error instanceof Refusal && error.problem.code === 'not-signed-in') throw error;
      note.textContent = 'The lab cannot be reached. Trying again…';
      await pause(RETRY_MS);
    }
  }
}

answerQuestions(page, exchange).then(
  () => (note.textContent = 'Measured. Open your puzzle, and lay the phone back in its place.'),
  (error: Error) => (note.textContent = error.message),
);
