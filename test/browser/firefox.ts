import { firefox } from '@playwright/test';
import { findInstalled } from './installed.js';

/** The installed Firefox, offline. This channel drives a stock build, through WebDriver BiDi. */
export const launchFirefox = () =>
  firefox.launch({
    channel: 'moz-firefox',
    executablePath: findInstalled('FIREFOX', ['firefox', 'firefox-esr']),
    args: ['--offline'],
  });
