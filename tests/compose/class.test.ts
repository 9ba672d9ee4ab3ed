// Accounts and TLS under Compose, where the gateway and the broker share only volumes.
import { connect } from '@nats-io/transport-node';
import { DockerComposeEnvironment, Wait } from 'testcontainers';
import { expect, onTestFinished, test } from 'vitest';
import { freePorts } from '../../scripts/benchmarks/labs/private-lab.ts';

test('an account reaches the bus by TLS until its token is withdrawn', async () => {
  const [port, guestPort, natsPort] = await freePorts(3);
  const lab = await new DockerComposeEnvironment('.', 'docker-compose.yml')
    .withEnvironment({
      TABLEHAND_PORT: `${port}`,
      TABLEHAND_GUEST_PORT: `${guestPort}`,
      TABLEHAND_NATS_PORT: `${natsPort}`,
      TABLEHAND_TLS: 'on',
    })
    .withDefaultWaitStrategy(Wait.forHealthCheck())
    .withStartupTimeout(180_000)
    .up(['nats', 'gateway']);
  onTestFinished(() => lab.down({ removeVolumes: true }));
  const accounts = async (line) => JSON.parse((await lab.getContainer('gateway-1').exec(['sh', '-c', line])).stdout);

  const [{ token }] = (await accounts('echo Tess, teacher | tablehand accounts add --json')).accounts;
  const ca = await (await fetch(`http://127.0.0.1:${port}/ca.pem`)).text();
  const options = { user: 'tess', pass: token, tls: { ca }, reconnect: false };
  const nats = await connect({ servers: `localhost:${natsPort}`, ...options });
  const { data } = (await nats.request('tablehand.rpc.accounts.list', '', { timeout: 60_000 })).json();
  expect(data.accounts).toMatchObject([{ name: 'tess', hasToken: true }]);
  expect(await accounts('tablehand accounts withdraw tess --json')).toMatchObject({ hasToken: false });
  await nats.closed();
});
