// Serves dist/ on loopback, on PORT or the next one that is free.

import { preview } from 'vite';

/** On loopback, compressing takes longer than it saves. */
const uncompressed = {
  name: 'uncompressed',
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, _, next) => {
      delete request.headers['accept-encoding'];
      next();
    });
  },
};

const server = await preview({
  configFile: false,
  plugins: [uncompressed],
  appType: 'mpa',
  preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 8048) },
});
console.log(`Plyground is at ${server.resolvedUrls.local[0]} (Ctrl+C stops it)`);
