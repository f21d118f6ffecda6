/** A CloudFront function that makes S3 serve the assets as `serve` does. */
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import type { Construct } from 'constructs';
import { ASSET_TYPES } from '../../domain/games/slot/assets.ts';
import { uniqueName } from './unique-name.ts';

/** S3 reads a `+` in an address as a space. And the deployment guesses each type, with no guess for m4a or ogg. */
const CODE = `var TYPES = ${JSON.stringify(ASSET_TYPES)};
function handler(event) {
  var request = event.request;
  if (event.context.eventType === 'viewer-request') {
    request.uri = request.uri.split('+').join('%2B');
    return request;
  }
  var type = TYPES[request.uri.split('.').pop().toLowerCase()];
  if (type) event.response.headers['content-type'] = { value: type };
  return event.response;
}`;

export function assetFunction(scope: Construct): cloudfront.FunctionAssociation[] {
  const atEdge = new cloudfront.Function(scope, 'Function', {
    functionName: uniqueName(scope),
    runtime: cloudfront.FunctionRuntime.JS_2_0,
    code: cloudfront.FunctionCode.fromInline(CODE),
  });
  const { VIEWER_REQUEST, VIEWER_RESPONSE } = cloudfront.FunctionEventType;
  return [VIEWER_REQUEST, VIEWER_RESPONSE].map((eventType) => ({ eventType, function: atEdge }));
}
