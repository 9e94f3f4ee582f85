// `hadal/net` in a browser, which can join but cannot host.
import { joinBy, type Guest, type JoinOptions } from './guest/join.js';
import { openWebSocket } from './guest/socket-web.js';

export { JoinError } from './join-error.js';

export const join = (url: string | URL, options?: JoinOptions): Promise<Guest> => joinBy(openWebSocket, url, options);
