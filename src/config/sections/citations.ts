export const citationsKeys = {};
