export const defenseclawKeys = {};
