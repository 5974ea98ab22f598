export const runMethods = {}
