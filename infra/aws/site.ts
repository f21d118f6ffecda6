/** The one origin that people reach: the pages from S3, and the API under the same name, so they need no CORS. */
import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import * as cloudfront from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin, S3BucketOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import { BlockPublicAccess, Bucket } from 'aws-cdk-lib/aws-s3';
import { BucketDeployment, CacheControl, type ISource, Source } from 'aws-cdk-lib/aws-s3-deployment';
import { Construct } from 'constructs';
import { API_PREFIX } from '../../api/routes.ts';
import { SIGN_IN_PATH, type SignInSettings } from '../../api/sign-in/settings.ts';
import { ASSET_POLICY, contentSecurityPolicy } from '../page-headers.ts';
import { assetFunction } from './asset-function.ts';
import { builtFolder } from './built.ts';
import { expiringLogs } from './logs.ts';
import type { ReelLedgerProps } from './props.ts';
import { uniqueName } from './unique-name.ts';

/** CloudFront keeps these for ten seconds by default. One caller's "no such player" must not be the next one's. */
const ERRORS_NEVER_CACHED = [404, 500, 502, 503, 504];

export class Site extends Construct {
  /** The origin, with no slash at the end. */
  readonly url: string;
  /** `url`, and CloudFront's own name if that is another. That one works before the domain's DNS record does. */
  readonly origins: string[];
  readonly distribution: cloudfront.Distribution;
  private readonly bucket: Bucket;
  private readonly origin: cloudfront.IOrigin;
  private readonly sources: ISource[];

  /** `signInOrigins` are the others that the pages call, to sign in. */
  constructor(scope: Construct, id: string, props: ReelLedgerProps, apiDomainName: string, signInOrigins: string[]) {
    super(scope, id);
    const { domainName, certificate, pages = true, allowedOrigins = [] } = props;
    this.sources = [Source.asset(builtFolder('web'), { exclude: pages ? [] : ['*', '!slot.schema.json'] })];
    this.bucket = new Bucket(this, 'Pages', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      enforceSSL: true,
      removalPolicy: RemovalPolicy.DESTROY,
      autoDeleteObjects: true,
    });
    const responseHeadersPolicy = securityHeaders(this, contentSecurityPolicy(signInOrigins));
    const originAccessControl = new cloudfront.S3OriginAccessControl(this, 'Access', {
      originAccessControlName: uniqueName(this),
    });
    this.origin = S3BucketOrigin.withOriginAccessControl(this.bucket, { originAccessControl });
    const files = { origin: this.origin, viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS };
    this.distribution = new cloudfront.Distribution(this, 'Distribution', {
      ...(domainName && {
        domainNames: [domainName],
        certificate:
          typeof certificate === 'string'
            ? Certificate.fromCertificateArn(this, 'Certificate', certificate)
            : certificate,
        minimumProtocolVersion: cloudfront.SecurityPolicyProtocol.TLS_V1_2_2021,
      }),
      webAclId: props.webAclArn,
      defaultRootObject: 'index.html',
      defaultBehavior: { ...files, responseHeadersPolicy },
      additionalBehaviors: {
        // By default CloudFront would cache, drop `Authorization`, and refuse every command.
        [`${API_PREFIX}/*`]: {
          origin: new HttpOrigin(apiDomainName),
          viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
          allowedMethods: cloudfront.AllowedMethods.ALLOW_ALL,
          cachePolicy: cloudfront.CachePolicy.CACHING_DISABLED,
          originRequestPolicy: cloudfront.OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
          responseHeadersPolicy,
        },
        // Pages on other origins may read the sign-in settings, which are public.
        ...(allowedOrigins.length > 0 && {
          [SIGN_IN_PATH]: {
            ...files,
            responseHeadersPolicy: cloudfront.ResponseHeadersPolicy.CORS_ALLOW_ALL_ORIGINS_AND_SECURITY_HEADERS,
          },
        }),
      },
      // No error page: it would replace the API's problem documents too.
      errorResponses: ERRORS_NEVER_CACHED.map((httpStatus) => ({ httpStatus, ttl: Duration.seconds(0) })),
    });
    const cloudFrontUrl = `https://${this.distribution.distributionDomainName}`;
    this.url = domainName ? `https://${domainName}` : cloudFrontUrl;
    this.origins = domainName ? [this.url, cloudFrontUrl] : [cloudFrontUrl];
  }

  /** `folder` holds `assets`. Call this before `publish`. */
  addAssets(folder: string, allowedOrigins: string[]): void {
    const scope = new Construct(this, 'Assets');
    this.sources.push(Source.asset(folder));
    this.distribution.addBehavior('/assets/*', this.origin, {
      viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
      responseHeadersPolicy: securityHeaders(scope, ASSET_POLICY, allowedOrigins),
      functionAssociations: assetFunction(scope),
    });
  }

  /** The pages, the assets and the settings go in one deployment, since a second would delete the files of the first. */
  publish(settings: SignInSettings): BucketDeployment {
    return new BucketDeployment(this, 'Deployment', {
      destinationBucket: this.bucket,
      sources: [...this.sources, Source.jsonData(SIGN_IN_PATH.slice(1), settings)],
      // Browsers and CloudFront ask whether a file has changed, so a deploy needs no invalidation.
      cacheControl: [CacheControl.noCache()],
      memoryLimit: 512,
      logGroup: expiringLogs(this, 'DeploymentLogs'),
    });
  }
}

function securityHeaders(scope: Construct, policy: string, readers: string[] = []): cloudfront.ResponseHeadersPolicy {
  return new cloudfront.ResponseHeadersPolicy(scope, 'Headers', {
    responseHeadersPolicyName: uniqueName(scope),
    securityHeadersBehavior: {
      contentSecurityPolicy: { contentSecurityPolicy: policy, override: true },
      contentTypeOptions: { override: true },
      referrerPolicy: { referrerPolicy: cloudfront.HeadersReferrerPolicy.NO_REFERRER, override: true },
      strictTransportSecurity: { accessControlMaxAge: Duration.days(365), override: true },
    },
    ...(readers.length > 0 && {
      corsBehavior: {
        accessControlAllowOrigins: readers,
        accessControlAllowMethods: ['GET', 'HEAD'],
        accessControlAllowHeaders: ['*'],
        accessControlAllowCredentials: false,
        originOverride: true,
      },
    }),
  });
}
