import { stagesAddress } from '../../../../lib/console/pictures/photo.tsx';
import { explain } from '../../../../lib/console/lab/remedies.ts';
import { allGames, kindOf, titleOf } from '../../../../lib/console/lab/kinds.ts';
import { PhotoPicker, Select } from '../../../../lib/console/fields.tsx';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../../contracts/messages/failure.ts';
import type { Attempt, Inspection } from '../../../../contracts/pictures/stages.ts';
import { get, post, queryOf } from '../../../../lib/console/lab/api.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { Card, Empty, Notice } from '../../../../lib/console/parts.tsx';
import type { PageProps } from '../../../../lib/console/lab/session.ts';
import './style.css';

type Shown = { address?: string; inspection?: Inspection; error?: string; isBusy?: boolean };

export function StagesPage({ session: { rigName, connection }, path }: PageProps) {
  const [frame, named = '', known] = path;
  const [picked, pick] = useState(named);
  const game = frame ? named : picked;
  const address = frame && stagesAddress(frame, game, known);
  const hint = kindOf(game).stageHint?.field;
  const [{ inspection, error, isBusy, ...shown }, show] = useState<Shown>({});
  const latest = useRef<Promise<Inspection>>(undefined);

  /** The address follows a new picture, so that the page can be reloaded, shared and gone back to. */
  async function inspect(asked: Promise<Inspection>, isNew = false): Promise<void> {
    latest.current = asked;
    show({ isBusy: true });
    const result: Shown = await asked.then(
      (found) => ({ inspection: found, address: isNew ? stagesAddress(found.frame.id, game) : address }),
      (refusal: unknown) => ({ error: messageOf(refusal) }),
    );
    if (latest.current !== asked) return;
    show(result);
    if (isNew && result.address) location.hash = result.address;
  }

  useEffect(() => {
    if (!frame) show({});
    else if (shown.address !== address) {
      const hints = queryOf({ game, ...(hint && { [hint]: known }) });
      void inspect(get(`/api/frames/${encodeURIComponent(frame)}/stages?${hints}`));
    }
    return () => void (latest.current = undefined);
  }, [address, hint]);

  const inspectNew = (route: string, photo?: File) => void inspect(post(`${route}?${queryOf({ game })}`, photo), true);
  return (
    <>
      <Card title="What vision sees">
        <p class="quiet">Each stage of reading a picture, to learn why one fails. Nothing moves.</p>
        <div class="sources">
          <Select
            label="Read as"
            value={game}
            any="Any game"
            options={allGames()}
            wordsFor={titleOf}
            onChange={(next) => {
              pick(next);
              if (frame) location.hash = stagesAddress(frame, next);
            }}
          />
          <button
            disabled={!rigName || connection !== 'live'}
            onClick={() => inspectNew(`/api/rigs/${rigName}/stages`)}
          >
            <Icon name="camera" />
            Use the rig's camera
          </button>
          <PhotoPicker label="Upload a photo" onPick={(photo) => inspectNew('/api/stages', photo)} />
        </div>
        {error && <Notice tone="bad">{error}</Notice>}
        {isBusy && <Notice tone="busy">Reading the picture…</Notice>}
      </Card>
      {inspection?.attempts.map((attempt) => (
        <Stages attempt={attempt} />
      ))}
      {!inspection && !isBusy && !error && (
        <Empty icon="camera">
          Choose a picture above, or a key frame of a job in the <a href="#history">history</a>.
        </Empty>
      )}
    </>
  );
}

function Stages({ attempt: { title, found, error, stages, refusals } }: { attempt: Attempt }) {
  return (
    <Card title={title} class="attempt">
      <Notice tone={error ? 'attention' : 'good'}>{[found, error && explain(error)].filter(Boolean).join(' ')}</Notice>
      <ol class="stages">
        {stages.map(({ title: name, note, frame }, at) => (
          <li class={frame ? undefined : 'skipped'}>
            <h3>
              {at + 1}. {name}
            </h3>
            {frame && (
              <a href={`/api/frames/${frame.id}`} target="_blank">
                <img src={`/api/frames/${frame.id}`} alt={`${name}, at full size`} />
              </a>
            )}
            <p class="quiet">{note}</p>
          </li>
        ))}
      </ol>
      {refusals.length > 0 && (
        <details>
          <summary>Grids that were turned down ({refusals.length})</summary>
          <ul>
            {refusals.map((refusal) => (
              <li>{refusal}</li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}
