"""Finds and changes the names that a C file keeps to itself. It reads every branch of a conditional, so it relies on
each branch being balanced, and it does not see names that a macro declares or pastes together."""
import re
from typing import Iterator, NamedTuple

TOKEN = re.compile(r'''/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^\#\s*include\s*<[^>]*>|^\#\s*\w+'''
                   r'|\.?\d(?:[eEpP][-+]|[\w.])*|\w+|->|\.\.\.|\\\n|\n|\S', re.DOTALL | re.MULTILINE)
CLOSERS = {'(': ')', '[': ']', '{': '}'}
TAG_KEYWORDS = {'struct', 'union', 'enum'}


class Token(NamedTuple):
    text: str
    start: int
    in_directive: bool


class Group(NamedTuple):
    """A token, and if it is an opening bracket, everything up to the closing one."""
    token: Token
    inside: list['Group']

    @property
    def text(self) -> str:
        return self.token.text


def tokenize(source: str) -> list[Token]:
    tokens = []
    in_directive = False
    for match in TOKEN.finditer(source):
        text = match.group()
        in_directive = text != '\n' and (in_directive or text.startswith('#'))
        if not text.startswith(('/*', '//', '\n', '\\')):
            tokens.append(Token(text, match.start(), in_directive))
    return tokens


def nest(tokens: Iterator[Token], closer: str = '') -> list[Group]:
    groups = []
    for token in tokens:
        if token.text == closer:
            break
        groups.append(Group(token, nest(tokens, CLOSERS[token.text]) if token.text in CLOSERS else []))
    return groups


def parse(tokens: list[Token]) -> list[Group]:
    return nest(token for token in tokens if not token.in_directive)


def split(groups: list[Group], separator: str) -> Iterator[list[Group]]:
    """Also splits after the body of a function."""
    part: list[Group] = []
    for group in groups:
        if group.text != separator:
            part.append(group)
        is_body = group.text == '{' and [before.text for before in part[-2:-1]] == ['(']
        if part and (group.text == separator or (is_body and all(before.text != '=' for before in part))):
            yield part
            part = []
    if part:
        yield part


def declared_name(declarator: list[Group]) -> Iterator[Token]:
    """Yields the name, if there is one."""
    name = None
    for group in declarator:
        if group.text in ('=', '[', ':'):
            break
        if group.text == '(' and [first.text for first in group.inside[:1]] in (['*'], ['BP_CALL']):
            yield from declared_name(group.inside)
            return
        if group.text == '(' and name and not (name.text.startswith('_') or name.text.isupper()):
            break
        if group.text == '{':
            name = None
        elif group.text.isidentifier():
            name = group.token
    if name:
        yield name


def bodies(groups: list[Group]) -> Iterator[tuple[str, str, list[Group]]]:
    """The keyword, tag and body of each struct, union and enum that is defined at this level."""
    texts = ['', ''] + [group.text for group in groups]
    for second_last, last, group in zip(texts, texts[1:], groups):
        if group.text == '{' and last in TAG_KEYWORDS:
            yield last, '', group.inside
        elif group.text == '{' and second_last in TAG_KEYWORDS:
            yield second_last, last, group.inside


def tags_and_constants(groups: list[Group]) -> Iterator[str]:
    for keyword, tag, body in bodies(groups):
        if tag:
            yield tag
        if keyword == 'enum':
            yield from (constant[0].text for constant in split(body, ','))
        else:
            yield from tags_and_constants(body)


def macros(tokens: list[Token]) -> set[str]:
    return {name.text for directive, name in zip(tokens, tokens[1:]) if re.fullmatch(r'#\s*define', directive.text)}


def private_keywords(all_sources: str) -> set[str]:
    """The words that make a declaration private: static, typedef, and each macro that stands for one."""
    definitions = re.findall(r'^#define (\w+) (.*)', all_sources, re.MULTILINE)
    keywords = {'static', 'typedef'}
    while more := {name for name, body in definitions if keywords.intersection(body.split())} - keywords:
        keywords |= more
    return keywords


def private_names(source: str, keywords: set[str]) -> set[str]:
    """Leaves out macros that only configure a system header."""
    tokens = tokenize(source)
    texts = [token.text for token in tokens]
    names = {name for name in macros(tokens) if not name.startswith('_') and texts.count(name) > 1}
    groups = parse(tokens)
    names.update(tags_and_constants(groups))
    for declaration in split(groups, ';'):
        if any(group.text in keywords for group in declaration):
            names.update(name.text for declarator in split(declaration, ',') for name in declared_name(declarator))
    return names


def member_names(groups: list[Group]) -> Iterator[Token]:
    """Where members are named without a dot or an arrow: in their declarations, and in offsetof."""
    for keyword, _, body in bodies(groups):
        for declaration in split(body, ';') if keyword != 'enum' else []:
            for declarator in split(declaration, ','):
                yield from declared_name(declarator)
    for before, group in zip([None, *groups], groups):
        if before and before.text == 'offsetof':
            yield list(split(group.inside, ','))[1][0].token
        yield from member_names(group.inside)


def rename(source: str, new_names: dict[str, str]) -> str:
    """Members keep their names, since other files may share them."""
    tokens = tokenize(source)
    members = set(member_names(parse(tokens)))
    members.update(token for before, token in zip(tokens, tokens[1:]) if before.text in ('.', '->'))
    own_macros = macros(tokens)
    pieces = []
    done = 0
    for token in tokens:
        if token.text in new_names and (token not in members or token.text in own_macros):
            pieces += [source[done:token.start], new_names[token.text]]
            done = token.start + len(token.text)
    return ''.join(pieces) + source[done:]
