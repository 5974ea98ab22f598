export const configMethods = {}
