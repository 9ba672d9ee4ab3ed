export default {
  // A guest's page may be served under a path, by a proxy.
  base: './',
  oxc: { jsx: { importSource: 'preact' } },
  build: {
    rolldownOptions: {
      input: ['index.html', 'guest.html', 'sign-in.html'].map((page) => new URL(page, import.meta.url).pathname),
    },
  },
};
