import type { JobEvent } from '../../../contracts/job.ts';
import type { LabOverview } from '../../../contracts/operator.ts';
import { followEvents, get, post } from './api.ts';
import { showCamera } from './camera.ts';
import { element, pause, showText } from './page.ts';
import { offerPhotoUpload } from './photo.ts';
import { onPointerTap } from './pointer.ts';
import { clearStory, showRig, tellStory } from './rig-view.ts';

const QUIET_REFRESH_MS = 2000;
const BUSY_REFRESH_MS = 250;

const rigChoice = element<HTMLSelectElement>('rig');
let lab: LabOverview | undefined;
let trouble = '';
let refusal = '';
let unanswered = 0;
let refreshSoon: () => void = () => undefined;

const chosenRig = () => lab?.rigs.find(({ rig }) => rig === rigChoice.value);

function draw(): void {
  const names = lab?.rigs.map(({ rig }) => rig) ?? [];
  // The last list is kept while the lab is silent, so that Stop still knows which rig to ask.
  if (names.length > 0 && names.join() !== Array.from(rigChoice.options, ({ value }) => value).join()) {
    rigChoice.replaceChildren(...names.map((name) => new Option(name, name, false, name === rigChoice.value)));
  }
  rigChoice.hidden = rigChoice.options.length < 2;
  showText(element('alert'), refusal || trouble);
  showRig(chosenRig(), unanswered > 0);
}

/** Events only say when to ask: the state always comes whole from the gateway, so a missed event does no harm. */
async function keepRefreshing(): Promise<never> {
  for (;;) {
    const due = new Promise<void>((resolve) => (refreshSoon = resolve));
    try {
      lab = await get<LabOverview>('/api/status');
      trouble = lab.ready ? '' : `The lab is not ready. ${lab.problems.join(' · ')}`;
    } catch (error) {
      lab = undefined;
      trouble = `${(error as Error).message} Trying again…`;
    }
    draw();
    await pause(BUSY_REFRESH_MS);
    await Promise.race([due, pause(QUIET_REFRESH_MS)]);
  }
}

async function act(action: string, body?: object): Promise<void> {
  refusal = '';
  unanswered++;
  draw();
  try {
    await post(`/api/rigs/${rigChoice.value}/${action}`, body);
    lab = await get<LabOverview>('/api/status');
  } catch (error) {
    refusal = (error as Error).message;
  }
  unanswered--;
  draw();
}

for (const action of ['stop', 'reset', 'pause', 'resume']) element(action).onclick = () => act(action);
element('home').onclick = () => act('home', { bedIsEmpty: true });
onPointerTap((pixel) => void act('touch', { pixel }));
element('play').onclick = () =>
  act('jobs', {
    game: 'unruly',
    ...(chosenRig()?.simulated && { preset: element<HTMLSelectElement>('preset').value }),
  });
rigChoice.onchange = () => {
  clearStory();
  draw();
};

followEvents(({ subject, rig, data }) => {
  if (rig === rigChoice.value && subject.split('.')[3] === 'job') tellStory(data as JobEvent);
  refreshSoon();
});
offerPhotoUpload();
void keepRefreshing();
void showCamera(() => rigChoice.value || undefined);
