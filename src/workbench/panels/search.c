#include "workbench/panels/search.h"

#include <glib/gi18n.h>

/* Fewer letters than this occur inside too many words. */
#define SHORTEST_FRAGMENT 2

enum
{
  MATCH_NONE,
  MATCH_SUMMARY,
  MATCH_FRAGMENT,
  MATCH_KEYWORDS,
  MATCH_INITIALS,
  MATCH_WORDS,
  MATCH_START,
  MATCH_WHOLE,
};

static char *
join_initials (GStrv words)
{
  GString *initials = g_string_new (NULL);

  for (; *words != NULL; words++)
    g_string_append_unichar (initials, g_utf8_get_char (*words));
  return g_string_free (initials, FALSE);
}

int
itn_title_match (const char *title, const char *search)
{
  g_auto (GStrv) title_words = g_str_tokenize_and_fold (title, NULL, NULL);
  g_auto (GStrv) search_words = g_str_tokenize_and_fold (search, NULL, NULL);
  g_autofree char *have = g_strjoinv ("", title_words);
  g_autofree char *want = g_strjoinv ("", search_words);
  g_autofree char *initials = join_initials (title_words);

  if (g_str_equal (have, want))
    return MATCH_WHOLE;
  if (g_str_has_prefix (have, want))
    return MATCH_START;
  if (g_str_match_string (search, title, TRUE))
    return MATCH_WORDS;
  if (g_str_equal (initials, want))
    return MATCH_INITIALS;
  if (g_utf8_strlen (want, -1) >= SHORTEST_FRAGMENT && strstr (have, want) != NULL)
    return MATCH_FRAGMENT;
  return MATCH_NONE;
}

int
itn_module_type_match (const ItnModuleType *type, const char *search)
{
  int in_title = itn_title_match (_ (type->title), search);
  g_autofree char *names = g_strjoin (" ", _ (type->title), type->name,
                                      type->keywords != NULL ? _ (type->keywords) : NULL, NULL);
  g_autofree char *all =
      g_strjoin (" ", names, itn_kind_get_title (type->kind), _ (type->summary), NULL);

  if (g_str_match_string (search, names, TRUE))
    return MAX (in_title, MATCH_KEYWORDS);
  return MAX (in_title, g_str_match_string (search, all, TRUE) ? MATCH_SUMMARY : MATCH_NONE);
}
