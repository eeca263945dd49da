// The package's own entry registers a loader with `require`, which a bundle lacks; these two have no types.
declare module 'handlebars/dist/cjs/handlebars.js' {
  export { default } from 'handlebars';
}

declare module 'handlebars/runtime.js' {
  export { default } from 'handlebars';
}
