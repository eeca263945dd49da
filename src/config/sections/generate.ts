export const generateKeys = {};
