import { useState } from 'preact/hooks';
import type { Connected, Machines, Offer, Survey } from '../../../../contracts/lab/connecting.ts';
import type { ToolType } from '../../../../contracts/rig/tool.ts';
import { Choice, Form, Input, Select } from '../../../../lib/console/fields.tsx';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Notice, Trouble } from '../../../../lib/console/parts.tsx';
import { useRequest } from './request.ts';

interface Props {
  session: Session;
  route: string;
  survey: Survey;
  machines: Machines;
  onBack: () => void;
}

const ANOTHER_CAMERA = { value: '', label: 'A camera on the network…' };

const offered = (offers: Offer[]) => ({
  options: offers.map(({ value }) => value),
  wordsFor: (option: string) => offers.find(({ value }) => value === option)!.label,
});

export function Choices({ session, route, survey, machines, onBack }: Props) {
  const [presetName, setPreset] = useState(survey.preset ?? '');
  const preset = survey.presets.find(({ value }) => value === presetName);
  const [tool = preset?.tools[0], setTool] = useStateWithin<ToolType>(presetName);
  const [size = preset?.sizeMm?.map(String), setSize] = useStateWithin<string[]>(presetName);
  const [camera, setCamera] = useState(survey.cameras[0]!.value);
  const [cameraUrl, setCameraUrl] = useState('');
  const [name, setName] = useState('');
  const [isSame, setSame] = useStateWithin<boolean>(name);
  const { waiting, problem, send } = useRequest(route);

  function connect(): void {
    const machine = { survey: survey.survey, preset: presetName, camera: camera || cameraUrl, tool };
    const body = { ...machine, sizeMm: size?.map(Number), name: name || undefined, replace: isSame };
    send<Connected>('connect', body, 'Trying the camera, and swapping to the machine…', ({ rig }) => {
      session.chooseRig(rig);
      location.hash = '#set-up';
    });
  }

  return (
    <Form class="stack" aria-label="The machine" onSubmit={() => waiting || connect()}>
      <Notice id="found" tone="good">
        {survey.found}
      </Notice>
      {survey.advice.map((sentence) => (
        <Notice tone="attention">{sentence}</Notice>
      ))}
      <Select
        label="Machine"
        any={presetName ? undefined : 'Choose one: it does not say what it is'}
        value={presetName}
        onChange={setPreset}
        {...offered(survey.presets)}
      />
      {size && (
        <div class="filters">
          {['X', 'Y'].map((axis, at) => (
            <Input
              label={`Travel in ${axis} (mm)`}
              type="number"
              required
              min={50}
              step="any"
              value={size[at]!}
              onChange={(mm) => setSize(size.map((other, index) => (index === at ? mm : other)))}
            />
          ))}
        </div>
      )}
      {preset && preset.tools.length > 1 && (
        <Choice label="Tool on its head" options={preset.tools} value={tool!} onChange={setTool} />
      )}
      <Select label="Camera" value={camera} onChange={setCamera} {...offered([...survey.cameras, ANOTHER_CAMERA])} />
      {!camera && (
        <Input
          label="Address of the camera"
          note="An http:// or rtsp:// address, with user:password@ if it needs one."
          required
          autocomplete="off"
          value={cameraUrl}
          onChange={setCameraUrl}
        />
      )}
      <Input
        label="Name (optional)"
        note="Letters, digits, - and _."
        pattern="[A-Za-z0-9][A-Za-z0-9_\-]*"
        value={name}
        onChange={setName}
      />
      {machines.saved.some((saved) => saved.name === name) && (
        <label>
          <input type="checkbox" checked={isSame} onChange={() => setSame(!isSame)} /> It is the machine that has this
          name: replace its profile, and keep what was taught
        </label>
      )}
      <div class="heading">
        <button type="button" disabled={!!waiting} onClick={onBack}>
          Back
        </button>
        <button class="primary" disabled={!preset || !!waiting}>
          Connect
        </button>
      </div>
      {waiting && <Notice tone="busy">{waiting}</Notice>}
      <Trouble problem={problem} />
    </Form>
  );
}
