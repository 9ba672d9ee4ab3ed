// Zod comes as 95 modules, whose loading would be a third of a command's start-up. The build joins them into one.
export default {
  input: 'zod',
  platform: 'node',
  output: { file: 'dist/zod.js', minify: true, keepNames: true },
  // Its messages in other languages are two thirds of its size.
  plugins: [
    { load: { filter: { id: /locales\/index\.js$/ }, handler: () => "export { default as en } from './en.js';" } },
  ],
};
