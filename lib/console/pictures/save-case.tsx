import type { Label } from '../../../contracts/pictures/label.ts';
import { useAsked } from '../hooks.ts';
import { request } from '../lab/api.ts';
import { explain } from '../lab/remedies.ts';

async function download(frame: string, label: Label): Promise<void> {
  const body = new Blob([JSON.stringify(label)], { type: 'application/json' });
  const zip = await (await request(`/api/frames/${frame}/case.zip`, { method: 'POST', body })).blob();
  const href = URL.createObjectURL(zip);
  Object.assign(document.createElement('a'), { href, download: `cases-${frame}.zip` }).click();
  URL.revokeObjectURL(href);
}

/** Downloads a stored frame with what it shows, for `tablehand score`. */
export function SaveCase({ frame, label }: { frame: string; label: Label }) {
  const [{ problem, isBusy }, ask] = useAsked<void>();
  return (
    <button disabled={isBusy} onClick={() => ask(download(frame, label))}>
      {problem ? explain(problem) : 'Save as a labelled case'}
    </button>
  );
}
