/*
 * A slip is one character that is left out, added or wrong, or two that are swapped. Names are not
 * compared in pairs. For each place in a name, the common ones are listed with a gap there, and
 * each rare one is looked up in that list.
 */
#include <utf8proc.h>

#include "pipeline/store/spellings.h"

enum { SHORTEST = 3, LONGEST = 64, TIMES_AS_COMMON = 3, GAP = 0, FIRST_IDEOGRAPH = 0x2e80 };

/* A name in lower case, without its spaces. */
typedef struct {
    int32_t at[LONGEST + 1];
    int len;
} Letters;

typedef struct {
    int number, first, len; /* `first` is its place among `letters` */
    uint64_t may_slip;      /* a bit for each letter */
} Listed;

typedef struct {
    Spelled *names;
    Buffer letters, rare, common;
    Dict whole, with_gap; /* to the number of the commonest name that is so, plus one */
} Search;

typedef enum { A_DIGIT, A_LETTER, A_SPACE, A_SIGN } Class;

static Class class_of(int32_t code) {
    const char *category = utf8proc_category_string(code);
    return *category == 'N'                       ? A_DIGIT
           : *category == 'L' || *category == 'M' ? A_LETTER
           : *category == 'Z'                     ? A_SPACE
                                                  : A_SIGN;
}

/* A part of a name that tells like players apart: the b of 7b, the A of botA, xl, III. */
static bool is_a_label(const int32_t *word, int len) {
    int sizes = 0;
    for (int i = 0; i < len; i++)
        sizes += word[i] < 0x80 && span_has(span_of("ivxsml"), lower((char)word[i]));
    return len <= 2 || sizes == len;
}

/* Numbers and labels are meant as they are, and so is a character that is a word in itself. */
static bool may_slip(const int32_t *codes, int len, int at) {
    Class class = class_of(codes[at]);
    if (class != A_LETTER)
        return class == A_SIGN && !(at && at + 1 < len && class_of(codes[at - 1]) == A_DIGIT &&
                                    class_of(codes[at + 1]) == A_DIGIT);
    int start = at, end = at + 1;
    while (start && class_of(codes[start - 1]) == A_LETTER &&
           !(utf8proc_islower(codes[start - 1]) && utf8proc_isupper(codes[start])))
        start--;
    while (end < len && class_of(codes[end]) == A_LETTER &&
           !(utf8proc_islower(codes[end - 1]) && utf8proc_isupper(codes[end])))
        end++;
    return codes[at] < FIRST_IDEOGRAPH &&
           (end - start == len || !is_a_label(codes + start, end - start));
}

static void list(Search *search, int number, Buffer *names) {
    Span name = search->names[number].name;
    int32_t codes[LONGEST];
    int len = (int)utf8proc_decompose((const uint8_t *)name.at, (utf8proc_ssize_t)name.len, codes,
                                      LONGEST, 0);
    Listed listed = {number, BUFFER_COUNT(search->letters, int32_t), 0, 0};
    for (int i = 0; len <= LONGEST && i < len; i++) {
        if (class_of(codes[i]) == A_SPACE)
            continue;
        listed.may_slip |= (uint64_t)may_slip(codes, len, i) << listed.len++;
        buffer_add(&search->letters, &(int32_t){utf8proc_tolower(codes[i])}, sizeof(int32_t));
    }
    if (listed.len >= SHORTEST - (names == &search->rare))
        buffer_add(names, &listed, sizeof listed);
}

static bool slips_at(const Listed *name, int place) {
    return place < name->len && name->may_slip >> place & 1;
}

/* The name with `dropped` letters at the place taken out, and `added` put there. */
static Letters edited(const Search *search, const Listed *name, int place, int dropped,
                      const int32_t *added, int count) {
    const int32_t *from = BUFFER_ITEMS(search->letters, int32_t) + name->first;
    Letters out;
    out.len = name->len - dropped + count;
    for (int i = 0; i < out.len; i++)
        out.at[i] = i < place           ? from[i]
                    : i < place + count ? added[i - place]
                                        : from[i - count + dropped];
    return out;
}

static Span key_of(const Letters *letters) {
    return (Span){(const char *)letters->at, (size_t)letters->len * sizeof(int32_t)};
}

static bool is_likelier(const Spelled *names, int one, int other) {
    if (other < 0 || names[one].games != names[other].games)
        return other < 0 || names[one].games > names[other].games;
    return strcmp(names[one].name.at, names[other].name.at) < 0;
}

static void put(const Search *search, Dict *dict, Letters key, int number) {
    int *best = dict_put(dict, key_of(&key));
    if (is_likelier(search->names, number, *best - 1))
        *best = number + 1;
}

static void look_up(const Search *search, const Dict *dict, Letters key, Spelled *rare) {
    int found = dict_find(dict, key_of(&key));
    int common = found < 0 ? -1 : *(int *)dict_value(dict, found) - 1;
    if (common >= 0 && search->names[common].games >= TIMES_AS_COMMON * rare->games &&
        is_likelier(search->names, common, rare->meant))
        rare->meant = common;
}

static void search_place(Search *search, int place) {
    static const int32_t A_GAP[] = {GAP};
    dict_clear(&search->with_gap);
    for (int i = 0; i < BUFFER_COUNT(search->common, Listed); i++) {
        const Listed *name = &BUFFER_ITEMS(search->common, Listed)[i];
        if (slips_at(name, place))
            put(search, &search->with_gap, edited(search, name, place, 1, A_GAP, 1), name->number);
    }
    for (int i = 0; i < BUFFER_COUNT(search->rare, Listed); i++) {
        const Listed *name = &BUFFER_ITEMS(search->rare, Listed)[i];
        Spelled *rare = &search->names[name->number];
        if (place <= name->len)
            look_up(search, &search->with_gap, edited(search, name, place, 0, A_GAP, 1), rare);
        if (!slips_at(name, place))
            continue;
        look_up(search, &search->with_gap, edited(search, name, place, 1, A_GAP, 1), rare);
        look_up(search, &search->whole, edited(search, name, place, 1, NULL, 0), rare);
        const int32_t *pair = BUFFER_ITEMS(search->letters, int32_t) + name->first + place;
        if (slips_at(name, place + 1))
            look_up(search, &search->whole,
                    edited(search, name, place, 2, (int32_t[]){pair[1], pair[0]}, 2), rare);
    }
}

void slips_find(Spelled *names, int count) {
    Search search = {.names = names, .whole = DICT_OF(int), .with_gap = DICT_OF(int)};
    int64_t fewest = INT64_MAX;
    for (int i = 0; i < count; i++) {
        names[i].meant = -1;
        if (names[i].may_be_a_slip) {
            list(&search, i, &search.rare);
            fewest = names[i].games < fewest ? names[i].games : fewest;
        }
    }
    for (int i = 0; i < count; i++)
        if (names[i].games / TIMES_AS_COMMON >= fewest)
            list(&search, i, &search.common);
    for (int i = 0; i < BUFFER_COUNT(search.common, Listed); i++) {
        const Listed *name = &BUFFER_ITEMS(search.common, Listed)[i];
        put(&search, &search.whole, edited(&search, name, 0, 0, NULL, 0), name->number);
    }
    for (int place = 0; search.common.len && place < LONGEST; place++)
        search_place(&search, place);
    buffer_destroy(&search.letters);
    buffer_destroy(&search.rare);
    buffer_destroy(&search.common);
    dict_destroy(&search.whole);
    dict_destroy(&search.with_gap);
}
