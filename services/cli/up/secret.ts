import { Failure } from '../../../contracts/messages/failure.ts';
import { readSecret, type SecretName, secretsDirectory } from '../../../lib/bus/secrets.ts';
import { print } from '../../../lib/terminal/terminal.ts';

export function printSecret(name: SecretName, dataDirectory?: string): void {
  const directory = secretsDirectory(dataDirectory);
  const secret = readSecret(name, directory);
  if (secret) return print(secret);
  const underCompose = `docker compose exec ${name === 'planner' ? 'planner' : 'gateway'} tablehand secret ${name}`;
  throw new Failure(
    'not-found',
    `${directory} holds no such secret. Start the lab first, name its --data-dir, or run "${underCompose}".`,
  );
}
