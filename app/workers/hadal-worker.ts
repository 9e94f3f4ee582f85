import { expose } from 'comlink';
import { api } from './api.js';

expose(api);
