// The steps in which nothing moves.
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import { Badge, Facts, Notice } from '../../../../lib/console/parts.tsx';
import { Pointer, Ring } from '../../../../lib/console/pictures/picture.tsx';
import type { Step, StepProps } from './step.ts';

const MARKERS = { red: 'on the head', blue: 'on the bed', green: 'on the bed' };

function CameraView({ setUp, sighting: { value, error }, lookAgain }: StepProps) {
  return (
    <>
      <p>Fix the camera so that it sees the whole table{setUp.geometry && ' and the markers'}, in even light.</p>
      <Notice id="step-note" tone={value ? 'good' : error ? 'bad' : 'busy'}>
        {value
          ? `It sends pictures of ${value.picture.widthPx} × ${value.picture.heightPx}.`
          : (error ?? 'Taking a picture…')}
      </Notice>
      {value && setUp.geometry && (
        <>
          <ul class="checklist">
            {Object.entries(MARKERS).map(([colour, place]) => (
              <li>
                {capitalised(colour)} marker, {place}
                {value.markers.some((marker) => marker.colour === colour) ? (
                  <Badge tone="good">In view</Badge>
                ) : (
                  <Badge tone="attention">Not seen</Badge>
                )}
              </li>
            ))}
          </ul>
          <p class="quiet">
            <code>tablehand markers --sheet</code> prints them. The head may hide some; look again after jogging.
          </p>
        </>
      )}
      {!setUp.geometry && <p class="quiet">On this rig you make the moves, so there is nothing else to set up.</p>}
      <button onClick={lookAgain}>Look again</button>
    </>
  );
}

export const camera: Step = {
  name: 'camera',
  title: 'Camera',
  isDone: ({ sighting }) => !!sighting.value,
  View: CameraView,
  Marks: ({ sighting: { value } }) =>
    value && (
      <Pointer picture={value.picture}>
        {value.markers.map(({ at, radiusPx, colour }) => (
          <Ring at={at} radiusPx={1.3 * radiusPx} label={colour} />
        ))}
      </Pointer>
    ),
};

function ConnectionView({ setUp: { firmware, geometry, status } }: StepProps) {
  const { travel, tool, table } = geometry!;
  const sizes = [travel.xMm, travel.yMm, travel.zMm].map(([low, high]) => high - low);
  return (
    <>
      <Notice id="step-note" tone={firmware ? 'good' : 'bad'}>
        {firmware
          ? `Connected to ${capitalised(firmware.name)} ${firmware.version}`.trim() + '.'
          : `Not connected. ${status.detail ?? ''} Check the cable, the power and the profile's gantry; the bridge keeps trying.`}
      </Notice>
      {firmware?.advice.map((sentence) => (
        <Notice tone="attention">{sentence}</Notice>
      ))}
      <p>Check that the rig's profile describes your machine:</p>
      <Facts
        of={{
          Travel: `${sizes.join(' × ')} mm`,
          Bed: table.movesIn.length > 0 ? `Moves in ${table.movesIn.join(' and ').toUpperCase()}` : 'Stands still',
          Tool: capitalised(tool.type),
        }}
      />
    </>
  );
}

export const connection: Step = {
  name: 'connection',
  title: 'Connection',
  isDone: ({ setUp }) => !!setUp.firmware,
  View: ConnectionView,
};
