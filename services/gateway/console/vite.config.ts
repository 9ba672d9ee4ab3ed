export default {
  // Some contracts hold a schema beside the functions that the page needs. Dropping the schema leaves zod out.
  build: { rolldownOptions: { treeshake: { manualPureFunctions: ['z'] } } },
};
