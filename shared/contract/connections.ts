export const connectionMethods = {}
