/** A banner for a bundle that is an ES module, and that holds CommonJS packages which call `require`. */
export const PROVIDE_REQUIRE = {
  js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
};
