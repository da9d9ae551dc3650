/* What the reader and the writer of itinerary files agree on.
 *
 * XML cannot hold most control characters, or bytes that are not UTF-8. An element with any of
 * these is marked escaped="true", and its text and other attributes spell them, and "%", as %XX.
 */
#pragma once

#define ITN_XML_ESCAPED "escaped"
#define ITN_XML_SPACE " \t\r\n"
