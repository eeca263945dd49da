export const guardKeys = {};
