import { connect, createServer } from 'node:net';
import { listen } from '../../lib/service/listen.ts';

/** A way to the broker that can be made to break once, when its client sends a certain text. */
export async function failingLink(brokerUrl) {
  let trap;
  const server = createServer({ noDelay: true }, (client) => {
    const broker = connect({ host: '127.0.0.1', port: Number(new URL(brokerUrl).port), noDelay: true });
    broker.pipe(client);
    client.on('data', (bytes) => {
      if (!trap || !bytes.includes(trap.text)) return void broker.write(bytes);
      if (trap.isDelivered) broker.write(bytes);
      trap = undefined;
      client.destroy();
    });
    client.on('close', () => broker.end());
    for (const socket of [client, broker]) socket.on('error', () => client.destroy());
  });
  const { port, close } = await listen(server, '127.0.0.1', 0);
  return {
    url: `nats://127.0.0.1:${port}`,
    cutInsteadOf: (text) => void (trap = { text, isDelivered: false }),
    cutAfter: (text) => void (trap = { text, isDelivered: true }),
    close,
  };
}
