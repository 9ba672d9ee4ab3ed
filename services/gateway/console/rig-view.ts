import type { Job, JobEvent } from '../../../contracts/job.ts';
import { count, narrateJob } from '../../../contracts/narration.ts';
import type { RigOverview } from '../../../contracts/operator.ts';
import { element, showText } from './page.ts';
import { showPointer } from './pointer.ts';

export function showRig(rig: RigOverview | undefined, isWaitingForReply: boolean): void {
  const job = rig?.job;
  const isPlaying = !!job && job.state !== 'paused' && job.state !== 'ended';
  const isUsable = rig?.state === 'idle' || rig?.state === 'moving';
  const canPlay = rig?.games.includes('unruly');

  // Between two taps the rig is idle for a moment, which is not worth a flicker.
  const state = !rig ? 'offline' : isUsable && isPlaying ? 'playing' : rig.state;
  showText(element('rig-state'), rig ? `${rig.rig}: ${state}` : 'no rig');
  element('rig-state').dataset.state = state;

  element('reset').hidden = rig?.state !== 'stopped';
  element('preset').hidden = rig?.simulated === false;
  element('play').textContent = rig?.simulated === false ? 'Solve what is on the table' : 'Deal and solve';
  element<HTMLButtonElement>('play').disabled = !isUsable || isPlaying || isWaitingForReply || !canPlay;
  element('home').hidden = job?.error?.code !== 'confirm-homing' || !!rig?.pose;
  element<HTMLButtonElement>('home').disabled = !isUsable || isWaitingForReply;
  element('pause').hidden = !isPlaying;
  element('resume').hidden = job?.state !== 'paused';
  element<HTMLButtonElement>('resume').disabled = !isUsable || isWaitingForReply;

  showPointer(rig);

  const summary = isUsable && !canPlay ? 'Unruly needs a stylus, and this rig has another tool.' : summarise(job);
  showText(element('job-state'), rig?.state === 'stopped' ? 'Stopped. When it is safe, press Reset.' : summary);
  element('job-state').dataset.state = rig?.state === 'stopped' ? 'stopped' : (job?.outcome ?? job?.state ?? '');
  element<HTMLProgressElement>('progress').value =
    job?.outcome === 'solved' ? 1 : job ? job.gesturesMade / (job.gesturesMade + job.gesturesLeft || 1) : 0;
}

function summarise(job: Job | undefined): string {
  if (!job) return 'No job yet.';
  if (job.request) return job.request.instruction;
  if (job.error?.code === 'confirm-homing')
    return 'Homing lowers the tool to the bed. Clear the bed, home, lay the phone down, and press Resume.';
  if (job.outcome === 'solved') return `Solved with ${count(job.gesturesMade, 'tap')}.`;
  if (job.state === 'paused' && ['paused', 'stopped'].includes(job.error!.code))
    return 'Paused. Press Resume to go on.';
  if (job.error) return `${job.state === 'paused' ? 'Paused' : 'Failed'}. ${job.error.message}`;
  if (job.gesturesMade + job.gesturesLeft === 0) return 'Looking at the table…';
  return `Playing: ${job.gesturesMade} of ${count(job.gesturesMade + job.gesturesLeft, 'tap')}.`;
}

export function clearStory(): void {
  element('story').replaceChildren();
}

export function tellStory(event: JobEvent): void {
  if (event.type === 'queued') return clearStory();
  if (event.type === 'acted') return;
  const story = element('story');
  story.append(Object.assign(document.createElement('li'), { textContent: narrateJob(event) }));
  story.scrollTop = story.scrollHeight;
}
