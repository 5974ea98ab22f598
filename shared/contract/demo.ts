export const demoMethods = {}
