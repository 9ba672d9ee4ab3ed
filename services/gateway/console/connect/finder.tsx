import { useEffect, useRef, useState } from 'preact/hooks';
import type { Offer, Survey, Whereabouts } from '../../../../contracts/lab/connecting.ts';
import { Form, Input } from '../../../../lib/console/fields.tsx';
import { Notice, Trouble } from '../../../../lib/console/parts.tsx';
import { useRequest } from './request.ts';

const WAITING_FOR_KEY = 'Open OctoPrint in another tab, and press Allow there.';

export function Finder({
  route,
  ports,
  onFound,
}: {
  route: string;
  ports: Offer[];
  onFound: (survey: Survey) => void;
}) {
  const [address, setAddress] = useState('');
  const [key, setKey] = useState<string>();
  const { waiting, problem, send } = useRequest(route);
  const look = (whereabouts: Whereabouts) =>
    send('survey', whereabouts, whereabouts.asksForKey ? WAITING_FOR_KEY : 'Asking the machine…', onFound);
  function retype(typed: string): void {
    setAddress(typed);
    // One server's key is not for another.
    setKey(undefined);
  }

  const fields = useRef<HTMLDivElement>(null);
  useEffect(() => setKey((typed) => typed ?? (problem?.code === 'wrong-key' ? '' : undefined)), [problem]);
  useEffect(() => [...fields.current!.querySelectorAll('input')].at(-1)!.focus(), [key === undefined]);

  return (
    <>
      <p>Nothing moves while you connect. Let a printer finish its print and cool down first.</p>
      <Form class="stack" aria-label="Address" onSubmit={() => waiting || look({ address, key: key || undefined })}>
        <div class="stack" ref={fields}>
          <Input
            label="Address of OctoPrint or Moonraker"
            note="As in your browser, such as 192.168.1.20. The path of a serial port works too."
            required
            autocapitalize="off"
            spellcheck={false}
            value={address}
            onChange={retype}
          />
          {key !== undefined && (
            <Input
              label="API key"
              note="It is kept beside the bridge, and is never shown or logged."
              type="password"
              autocomplete="off"
              value={key}
              onChange={setKey}
            />
          )}
        </div>
        <div class="controls">
          <button class="primary" disabled={!!waiting}>
            Look for it
          </button>
          {key !== undefined && (
            <button type="button" disabled={!!waiting} onClick={() => look({ address, asksForKey: true })}>
              Ask OctoPrint for a key
            </button>
          )}
        </div>
      </Form>
      {waiting && <Notice tone="busy">{waiting}</Notice>}
      <Trouble problem={problem} />
      <h3>Or on the lab's own computer</h3>
      <div class="controls">
        {ports.map(({ value, label }) => (
          <button
            disabled={!!waiting}
            onClick={() => {
              retype(value);
              look({ address: value });
            }}
          >
            {label}
          </button>
        ))}
      </div>
      <p class="quiet">
        A machine on USB shows here once it is plugged in. Opening its port restarts many printers, which ends a print.
      </p>
    </>
  );
}
