import { useEffect, useState } from 'preact/hooks';
import type { Attempt, Inspection } from '../../../../contracts/pictures/stages.ts';
import { PhotoPicker, Select } from '../../../../lib/console/fields.tsx';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { get, post, queryOf } from '../../../../lib/console/lab/api.ts';
import { allGames, kindOf, titleOf } from '../../../../lib/console/lab/kinds.ts';
import { explain } from '../../../../lib/console/lab/remedies.ts';
import type { PageProps } from '../../../../lib/console/lab/session.ts';
import { Card, Empty, Notice, Trouble } from '../../../../lib/console/parts.tsx';
import { stagesAddress } from '../../../../lib/console/pictures/photo.tsx';
import './style.css';

export function StagesPage({ session: { rigName, connection }, path }: PageProps) {
  const [frame, named = '', known] = path;
  const [picked, pick] = useState(named);
  const game = frame ? named : picked;
  const hint = kindOf(game).stageHint?.field;
  const address = frame && stagesAddress(frame, game, known);
  const [{ value, problem, isBusy }, ask] = useAsked<(Inspection & { address?: string }) | undefined>();
  const inspection = isBusy ? undefined : value;

  useEffect(() => {
    const query = queryOf({ game, ...(hint && { [hint]: known }) });
    if (!frame) ask(Promise.resolve(undefined));
    else if (inspection?.address !== address) ask(get(`/api/frames/${encodeURIComponent(frame)}/stages?${query}`));
  }, [address, hint]);

  // The address follows a new picture, so that the page can be reloaded, shared and gone back to.
  useEffect(() => void (value?.address && location.assign(value.address)), [value]);
  function inspectNew(route: string, photo?: File): void {
    const asked = post<Inspection>(`${route}?${queryOf({ game })}`, photo);
    ask(asked.then((found) => ({ ...found, address: stagesAddress(found.frame.id, game) })));
  }
  return (
    <>
      <Card title="What vision sees">
        <p class="quiet">Each stage of reading a picture, to learn why one fails. Nothing moves.</p>
        <div class="sources">
          <Select
            label="Read as"
            value={game}
            any="Any game"
            options={allGames().filter((each) => !kindOf(each).isForPrograms)}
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
        {isBusy ? <Notice tone="busy">Reading the picture…</Notice> : <Trouble problem={problem} />}
      </Card>
      {inspection?.attempts.map((attempt) => (
        <Stages attempt={attempt} />
      ))}
      {!inspection && !isBusy && !problem && (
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
