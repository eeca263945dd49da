import type { ZodArray, ZodString } from 'zod';
import type { OptionTypes } from '../../config/option-types.ts';
import { place } from '../../core/range.ts';
import { globMatcher } from '../../parse/glob.ts';
import authorities from '../../specs/blueprint/authorities.reader.ts';
import { governed, otherDialectsOption } from '../../specs/blueprint/governed.ts';
import { defineRule } from '../define.ts';

const SOCIAL_MEDIA =
  'reddit.com twitter.com x.com facebook.com instagram.com linkedin.com tiktok.com youtube.com youtu.be bsky.app threads.net mastodon.social discord.com/channels';
const FORUMS =
  'stackoverflow.com stackexchange.com serverfault.com superuser.com quora.com news.ycombinator.com forum.* forums.* discourse.* community.* lobste.rs';
const BLOGS = 'medium.com dev.to substack.com blogspot.com wordpress.com hashnode.dev blog.* */blog';

/** A site's own manuals and terms are the authority on that site. */
const VENDOR_DOCUMENTATION =
  /^(?:developers?|docs|api|help|support|business)\.|^[^/]+\/(?:dev\/api|developers?|docs|legal|policies|terms|tos)(?:\/|$)/;

/** `example.com` covers its subdomains and pages. */
function siteMatcher(sites: readonly string[]): (address: string) => boolean {
  const bare = sites.map((site) => site.replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, ''));
  return globMatcher(
    bare.flatMap((site) => [`${site}/**`, `*.${site}/**`, site, `*.${site}`]),
    { ignoreCase: true },
  );
}

const siteList = (z: OptionTypes): ZodArray<ZodString> =>
  z.array(z.string().regex(/\w/, 'expected a site such as "example.com"'));

export default defineRule({
  id: 'guardrail/prohibited-source',
  severity: 'warning',
  summary: 'Social media, a forum or a blog is cited as the authority for a claim.',
  explanation:
    'A requirement that rests on a post was agreed by nobody on the project, and the post can change or vanish. ' +
    'An address counts as cited after a cue such as "Per", "According to", "Source:" or "See", before "states", or ' +
    'under a Sources or References heading; so does "According to a Reddit thread". A link that is merely mentioned, ' +
    "such as the target of a share button, and a site's own developer documentation are left alone.",
  options: (z) =>
    z.strictObject({
      sites: siteList(z)
        .default(`${SOCIAL_MEDIA} ${FORUMS} ${BLOGS}`.split(' '))
        .describe('The prohibited sites, as "host" or "host/path"; "*" stands for any text.'),
      prohibit: siteList(z).default([]).describe('Sites to prohibit besides those.'),
      allow: siteList(z).default([]).describe('Exceptions, such as your own blog.'),
      otherDialects: otherDialectsOption(z),
    }),
  *check({ project, options }) {
    const citing = governed(project, authorities, options.otherDialects).filter(({ facts }) => facts.length > 0);
    if (citing.length === 0) return;
    const isListed = siteMatcher(options.sites);
    const isAdded = siteMatcher(options.prohibit);
    const isAllowed = siteMatcher(options.allow);
    for (const { path, facts } of citing) {
      for (const { address, shown, range } of facts) {
        const isProhibited = isAdded(address) || (isListed(address) && !VENDOR_DOCUMENTATION.test(address));
        if (!isProhibited || isAllowed(address)) continue;
        yield {
          at: place(path, range),
          message: `${shown} is a prohibited source, so this claim rests on nothing that the project agreed.`,
          hint: 'Cite a project file, or label the claim "ASSUMPTION:". To accept the site, list it in the rule\'s "allow" option.',
        };
      }
    }
  },
});
