/*
 * A slip is one character that is left out, added or wrong, or two that are swapped. Names are not
 * compared in pairs. For each place in a name, the common ones are listed with a gap there, and
 * each rare one is looked up in that list.
 *
 * A name stands there as a sum: its first letter, plus its second times BASE, plus its third times
 * BASE squared, and so on, modulo 2^64. A slip then changes the sum in a step or two.
 */
#include <stdlib.h>
#include <utf8proc.h>

#include "pipeline/store/spellings.h"

enum { SHORTEST = 3, LONGEST = 64, TIMES_AS_COMMON = 3, FIRST_IDEOGRAPH = 0x2e80 };

static const uint64_t BASE = UINT64_C(0x9e3779b97f4a7c15);
static const uint64_t ONE_OVER_BASE = UINT64_C(0xf1de83e19937733d);
static const uint64_t GAP = 0x110000; /* a letter that no name has */

/* A name in lower case, without its spaces. */
typedef struct {
    int number, first, len; /* `first` is its place among `letters` */
    uint64_t may_slip;      /* a bit for each letter */
    uint64_t sum, before;   /* of it all, and of what comes before the place being searched */
} Listed;

typedef struct {
    uint64_t sum;
    int best; /* the number of the commonest name with that sum, plus one */
} Cell;

/* A hash table that stays in the processor's cache long after a Dict would not. */
typedef struct {
    Cell *cells;
    size_t count; /* a power of two */
} Sums;

typedef struct {
    Spelled *names;
    Buffer letters, rare, common;
    Sums whole, with_gap;
    int longest;
} Search;

typedef enum { A_DIGIT, A_LETTER, A_SPACE, A_SIGN } Class;

static Class class_of(int32_t code) {
    if (code < 0x80 && is_letter((char)code))
        return A_LETTER;
    const char *category = utf8proc_category_string(code);
    return *category == 'N'                       ? A_DIGIT
           : *category == 'L' || *category == 'M' ? A_LETTER
           : *category == 'Z'                     ? A_SPACE
                                                  : A_SIGN;
}

/* A part of a name that tells like players apart: the b of 7b, the A of botA, xl, III. */
static bool is_a_label(const int32_t *word, int len) {
    int sizes = 0;
    while (sizes < len && word[sizes] < 0x80 &&
           span_has(span_of("ivxsml"), lower((char)word[sizes])))
        sizes++;
    return len <= 2 || sizes == len;
}

/* The end of the word that starts here. A capital after a small letter starts another. */
static int end_of_word(const int32_t *codes, int len, int at) {
    while (++at < len && class_of(codes[at]) == A_LETTER &&
           !(utf8proc_isupper(codes[at]) && utf8proc_islower(codes[at - 1]))) {
    }
    return at;
}

static bool is_within_a_number(const int32_t *codes, int len, int at) {
    return at && at + 1 < len && class_of(codes[at - 1]) == A_DIGIT &&
           class_of(codes[at + 1]) == A_DIGIT;
}

/* Numbers and labels are meant as they are, and so is a character that is a word in itself. */
static void list(Search *search, int number, Buffer *names) {
    Span name = search->names[number].name;
    int32_t codes[LONGEST];
    int len = (int)utf8proc_decompose((const uint8_t *)name.at, (utf8proc_ssize_t)name.len, codes,
                                      LONGEST, 0);
    Listed listed = {.number = number, .first = BUFFER_COUNT(search->letters, int32_t)};
    uint64_t weight = 1;
    bool may_slip = false;
    for (int at = 0, end = 0; len <= LONGEST && at < len; at++) {
        Class class = class_of(codes[at]);
        if (class != A_LETTER) {
            may_slip = class == A_SIGN && !is_within_a_number(codes, len, at);
        } else if (at >= end) {
            end = end_of_word(codes, len, at);
            may_slip = end - at == len || !is_a_label(codes + at, end - at);
        }
        if (class == A_SPACE)
            continue;
        int32_t letter = utf8proc_tolower(codes[at]);
        buffer_add(&search->letters, &letter, sizeof letter);
        listed.may_slip |= (uint64_t)(may_slip && letter < FIRST_IDEOGRAPH) << listed.len++;
        listed.sum += (uint64_t)letter * weight;
        weight *= BASE;
    }
    if (listed.len >= SHORTEST - (names == &search->rare))
        buffer_add(names, &listed, sizeof listed);
    search->longest = listed.len > search->longest ? listed.len : search->longest;
}

static bool slips_at(const Listed *name, int place) {
    return place < name->len && name->may_slip >> place & 1;
}

static uint64_t letter_at(const Search *search, const Listed *name, int place) {
    return (uint64_t)BUFFER_ITEMS(search->letters, int32_t)[name->first + place];
}

static bool is_likelier(const Spelled *names, int one, int other) {
    if (other < 0 || names[one].games != names[other].games)
        return other < 0 || names[one].games > names[other].games;
    return strcmp(names[one].name.at, names[other].name.at) < 0;
}

static Sums sums_new(int names) {
    Sums sums = {NULL, 2};
    while (sums.count < 2 * (size_t)names)
        sums.count *= 2;
    sums.cells = memory_new(sums.count * sizeof(Cell));
    return sums;
}

/* The cell that has the sum, or the empty one where it belongs. */
static Cell *cell_of(Sums sums, uint64_t sum) {
    for (size_t i = (size_t)((sum ^ sum >> 32) * BASE >> 32);; i++) {
        Cell *cell = &sums.cells[i & (sums.count - 1)];
        if (!cell->best || cell->sum == sum)
            return cell;
    }
}

static void put(const Search *search, Sums sums, uint64_t sum, int number) {
    Cell *cell = cell_of(sums, sum);
    if (is_likelier(search->names, number, cell->best - 1))
        *cell = (Cell){sum, number + 1};
}

static void look_up(const Search *search, Sums sums, uint64_t sum, const Listed *name) {
    int common = cell_of(sums, sum)->best - 1;
    Spelled *rare = &search->names[name->number];
    if (common >= 0 && search->names[common].games >= TIMES_AS_COMMON * rare->games &&
        is_likelier(search->names, common, rare->meant))
        rare->meant = common;
}

/* `weight` is that of a letter at the place. */
static void search_place(Search *search, int place, uint64_t weight) {
    memset(search->with_gap.cells, 0, search->with_gap.count * sizeof(Cell));
    for (int i = 0; i < BUFFER_COUNT(search->common, Listed); i++) {
        const Listed *name = &BUFFER_ITEMS(search->common, Listed)[i];
        if (slips_at(name, place))
            put(search, search->with_gap,
                name->sum + (GAP - letter_at(search, name, place)) * weight, name->number);
    }
    for (int i = 0; i < BUFFER_COUNT(search->rare, Listed); i++) {
        Listed *name = &BUFFER_ITEMS(search->rare, Listed)[i];
        uint64_t before = name->before, rest = name->sum - before;
        if (place <= name->len) /* one is left out */
            look_up(search, search->with_gap, before + GAP * weight + rest * BASE, name);
        uint64_t letter = place < name->len ? letter_at(search, name, place) : 0;
        name->before += letter * weight;
        if (!slips_at(name, place))
            continue;
        uint64_t after = rest - letter * weight;
        look_up(search, search->with_gap, before + GAP * weight + after, name); /* it is wrong */
        look_up(search, search->whole, before + after * ONE_OVER_BASE, name);   /* it is added */
        if (slips_at(name, place + 1)) /* it is swapped with the next */
            look_up(search, search->whole,
                    name->sum + (letter - letter_at(search, name, place + 1)) * (BASE - 1) * weight,
                    name);
    }
}

void slips_find(Spelled *names, int count) {
    Search search = {.names = names};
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
    const Listed *common = BUFFER_ITEMS(search.common, Listed);
    search.whole = sums_new(BUFFER_COUNT(search.common, Listed));
    search.with_gap = sums_new(BUFFER_COUNT(search.common, Listed));
    for (int i = 0; i < BUFFER_COUNT(search.common, Listed); i++)
        put(&search, search.whole, common[i].sum, common[i].number);
    uint64_t weight = 1;
    for (int place = 0; place < search.longest; place++, weight *= BASE)
        search_place(&search, place, weight);
    buffer_destroy(&search.letters);
    buffer_destroy(&search.rare);
    buffer_destroy(&search.common);
    free(search.whole.cells);
    free(search.with_gap.cells);
}
