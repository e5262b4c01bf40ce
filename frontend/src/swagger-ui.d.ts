/** The package's typed entry point pulls in Node modules, so the docs import its bundle. */
declare module "swagger-ui-dist/swagger-ui-es-bundle.js" {
  export { SwaggerUIBundle as default } from "swagger-ui-dist";
}
