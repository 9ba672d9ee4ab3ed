export default {
  // A guest's page may be served under a path, by a proxy.
  base: './',
  // Some contracts hold a schema beside the functions that the page needs. Dropping the schema leaves zod out.
  build: {
    rolldownOptions: {
      input: ['index.html', 'guest.html', 'sign-in.html'].map((page) => new URL(page, import.meta.url).pathname),
      treeshake: { manualPureFunctions: ['z'] },
    },
  },
};
