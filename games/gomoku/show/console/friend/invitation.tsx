import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../../../contracts/messages/failure.ts';
import { type Loaded, useTicks } from '../../../../../lib/console/hooks.ts';
import { post } from '../../../../../lib/console/lab/api.ts';
import { Badge, Card, Notice } from '../../../../../lib/console/parts.tsx';
import type { Invitation, InvitationRequest } from '../../../schemas/guest.ts';
import './style.css';

function Link({ label, url }: { label: string; url: string }) {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="link">
      <label class="field">
        <span>{label}</span>
        <input readOnly value={url} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      {/* Browsers keep the clipboard from pages that came over plain HTTP from another computer. */}
      {isSecureContext && (
        <button onClick={() => void navigator.clipboard.writeText(url).then(() => setCopied(url))}>
          {copied === url ? 'Copied' : 'Copy'}
        </button>
      )}
    </div>
  );
}

interface Props {
  job: string;
  isAgainstFriend: boolean;
  onTrouble?: (trouble: string | undefined) => void;
}

function Links({ job, isAgainstFriend, onTrouble }: Props) {
  const [{ value: invitation, error }, setLoaded] = useState<Loaded<Invitation>>({});
  const ask = (request: InvitationRequest) =>
    void post<Invitation>(`/api/jobs/${job}/invitation`, request).then(
      (value) => setLoaded({ value }),
      (fault: unknown) => setLoaded(({ value }) => ({ value, error: messageOf(fault) })),
    );
  const ticks = useTicks();
  useEffect(() => ask({}), [job, ticks]);
  useEffect(() => onTrouble?.(invitation?.trouble), [invitation?.trouble]);

  const { playerLink, spectatorLink = '', showsCamera, isFriendPresent, trouble = error } = invitation ?? {};
  const presence = (
    <Badge id="friend-presence" tone={isFriendPresent ? 'good' : 'busy'}>
      {isFriendPresent ? 'Connected' : 'Not connected'}
    </Badge>
  );
  return (
    <Card
      title={isAgainstFriend ? 'Your friend' : 'Spectators'}
      class="invitation"
      actions={isAgainstFriend && presence}
    >
      {trouble && <Notice tone="attention">{trouble}</Notice>}
      {invitation && (
        <>
          {playerLink && <Link label="Link to play" url={playerLink} />}
          <Link label="Link to watch" url={spectatorLink} />
          {/^https?:\/\/(localhost|127\.|\[::1])/.test(spectatorLink) && (
            <small class="quiet">
              These work on this computer only. Set <code>TABLEHAND_GUEST_HOST</code> or{' '}
              <code>TABLEHAND_GUEST_URL</code> to let others in; guests get no control of the machine.
            </small>
          )}
          <div class="controls">
            <label>
              <input type="checkbox" checked={showsCamera} onChange={() => ask({ showsCamera: !showsCamera })} /> Show
              them the camera
            </label>
            <button class="small" title="The old links stop working" onClick={() => ask({ renew: true })}>
              Make new links
            </button>
          </div>
        </>
      )}
    </Card>
  );
}

/** A game against the engine gets its link only once it is asked for. */
export function Guests(props: Props) {
  const [isOpen, setOpen] = useState(props.isAgainstFriend);
  if (isOpen) return <Links {...props} />;
  return (
    <button class="small invite" onClick={() => setOpen(true)}>
      Invite spectators
    </button>
  );
}
