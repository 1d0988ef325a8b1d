#include "CSimdJSON.h"

// simdjson's own usage checks slow a debug build tenfold, and guard against mistakes that one fixed walk cannot make.
#define SIMDJSON_DEVELOPMENT_CHECKS 0
#include <simdjson.h>

#include <cstring>
#include <memory>
#include <string_view>

using namespace simdjson;

static_assert(CSIMDJSON_PADDING >= SIMDJSON_PADDING);

namespace {

/// On Demand finds where a number ends but checks it only when converting it, which would lose digits.
bool isNumber(std::string_view text) {
    size_t at = 0;
    auto skip = [&](char one, char other) {
        return at < text.size() && (text[at] == one || text[at] == other) && ++at;
    };
    auto digits = [&] {
        size_t first = at;
        while (at < text.size() && text[at] >= '0' && text[at] <= '9') at++;
        return at > first;
    };
    skip('-', '-');
    if (!skip('0', '0') && !digits()) return false;
    if (skip('.', '.') && !digits()) return false;
    if (skip('e', 'E') && (skip('+', '-'), !digits())) return false;
    return at == text.size();
}

std::string_view token(ondemand::value &value) {
    std::string_view text = value.raw_json_token();
    while (!text.empty() && (text.back() == ' ' || text.back() == '\n' || text.back() == '\r' || text.back() == '\t')) {
        text.remove_suffix(1);
    }
    return text;
}

const uint8_t *bytes(std::string_view text) { return reinterpret_cast<const uint8_t *>(text.data()); }

}  // namespace

struct CSimdJSONParser {
    ondemand::parser parser;
    std::unique_ptr<CSimdJSONNode[]> nodes;
    size_t capacity = 0;
    /// Where the next value goes. There is room for all that the text can hold.
    CSimdJSONNode *next;
    /// Without one, every string is just as it is written, and need not be copied.
    bool hasEscapes;

    /// simdjson has checked that it ends.
    static simdjson_really_inline std::string_view asWritten(const char *start) {
        for (const char *end = start;; end += 8) {
            uint64_t word;
            memcpy(&word, end, 8);
            word ^= 0x2222222222222222;
            uint64_t quotes = (word - 0x0101010101010101) & ~word & 0x8080808080808080;
            if (quotes) return {start, size_t(end - start) + __builtin_ctzll(quotes) / 8};
        }
    }

    simdjson_really_inline error_code add(ondemand::value &value, std::string_view key, int depthLeft) {
        CSimdJSONNode *node = next++;
        std::string_view text;
        CSimdJSONKind kind;
        const char *first = value.raw_json_token().data();
        switch (*first) {
        case '{':
            kind = CSimdJSONKindObject;
            SIMDJSON_TRY(addMembers(value, depthLeft));
            break;
        case '[':
            kind = CSimdJSONKindArray;
            SIMDJSON_TRY(addElements(value, depthLeft));
            break;
        case '"':
            kind = CSimdJSONKindString;
            if (hasEscapes) {
                SIMDJSON_TRY(value.get_string().get(text));
            } else {
                SIMDJSON_TRY(value.get_raw_json_string().error());
                text = asWritten(first + 1);
            }
            break;
        default:
            text = token(value);
            if (text == "true") kind = CSimdJSONKindTrue;
            else if (isNumber(text)) kind = CSimdJSONKindNumber;
            else if (text == "false") kind = CSimdJSONKindFalse;
            // Python and pandas write a missing number as NaN.
            else if (text == "null" || text == "NaN") kind = CSimdJSONKindNull;
            else return INCORRECT_TYPE;
        }
        *node = {bytes(key), bytes(text), uint32_t(key.size()), uint32_t(text.size()), uint32_t(next - node), kind};
        return SUCCESS;
    }

    error_code addMembers(ondemand::value &value, int depthLeft) {
        if (depthLeft == 0) return DEPTH_ERROR;
        ondemand::object object;
        SIMDJSON_TRY(value.get_object().get(object));
        for (auto member : object) {
            ondemand::field field;
            std::string_view key;
            SIMDJSON_TRY(std::move(member).get(field));
            if (hasEscapes) {
                SIMDJSON_TRY(field.unescaped_key().get(key));
            } else {
                key = asWritten(field.key().raw());
            }
            SIMDJSON_TRY(add(field.value(), key, depthLeft - 1));
        }
        return SUCCESS;
    }

    error_code addElements(ondemand::value &value, int depthLeft) {
        if (depthLeft == 0) return DEPTH_ERROR;
        ondemand::array array;
        SIMDJSON_TRY(value.get_array().get(array));
        for (auto element : array) {
            SIMDJSON_TRY(element.error());
            SIMDJSON_TRY(add(element.value_unsafe(), {}, depthLeft - 1));
        }
        return SUCCESS;
    }

    error_code parse(const uint8_t *text, size_t length, int maximumDepth) {
        ondemand::document document;
        ondemand::value root;
        SIMDJSON_TRY(parser.iterate(text, length, length + CSIMDJSON_PADDING).get(document));
        SIMDJSON_TRY(document.get_value().get(root));
        // A value takes a byte, and a comma or a bracket after it.
        if (capacity < length / 2 + maximumDepth + 2) {
            nodes.reset(new CSimdJSONNode[length / 2 + maximumDepth + 2]);
            capacity = length / 2 + maximumDepth + 2;
        }
        next = nodes.get();
        hasEscapes = memchr(text, '\\', length) != nullptr;
        SIMDJSON_TRY(add(root, {}, maximumDepth));
        return document.current_location().error() == OUT_OF_BOUNDS ? SUCCESS : TAPE_ERROR;
    }
};

static CSimdJSONFault faultOf(error_code code) {
    switch (code) {
    case INCORRECT_TYPE: return CSimdJSONFaultBareWord;
    case STRING_ERROR: return CSimdJSONFaultEscape;
    case UNESCAPED_CHARS: return CSimdJSONFaultControlCharacter;
    case UTF8_ERROR: return CSimdJSONFaultEncoding;
    case DEPTH_ERROR: return CSimdJSONFaultNesting;
    case MEMALLOC: return CSimdJSONFaultMemory;
    default: return CSimdJSONFaultPunctuation;
    }
}

CSimdJSONParser *csimdjson_create(void) { return new CSimdJSONParser; }

void csimdjson_destroy(CSimdJSONParser *parser) { delete parser; }

CSimdJSONNode *csimdjson_parse(CSimdJSONParser *parser, const uint8_t *text, size_t length, int maximumDepth,
                               CSimdJSONFault *fault) {
    error_code code;
    try {
        code = parser->parse(text, length, maximumDepth);
    } catch (const std::bad_alloc &) {
        code = MEMALLOC;
    }
    if (code == SUCCESS) return parser->nodes.get();
    *fault = faultOf(code);
    return nullptr;
}

bool csimdjson_is_number(const uint8_t *text, size_t length) {
    return isNumber({reinterpret_cast<const char *>(text), length});
}

bool csimdjson_is_utf8(const uint8_t *text, size_t length) {
    return validate_utf8(reinterpret_cast<const char *>(text), length);
}
