// Hosts and joins a world of its own, says why it cannot join the one at the link, and must then exit by itself.
import { createSimulation } from 'hadal';
import { host, join } from 'hadal/net';

const server = await host(createSimulation({ terrain: 'hills' }));
const guest = await join(server.url);
await guest.leave();
await server.close();
await join(process.argv[2]).catch(({ message }) => console.log(message));
