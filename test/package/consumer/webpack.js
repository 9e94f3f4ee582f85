import webpack from 'webpack';

// The defaults, less the minifier, which is slow.
const options = { mode: 'production', entry: './bundled.js', optimization: { minimize: false }, performance: false };
webpack({ ...options, output: { path: process.argv[2] } }, (error, stats) => {
  if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? new Error(stats.toString('errors-warnings'));
});
