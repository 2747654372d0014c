"""The keys of topics.yml."""

from typing import Annotated

from site_builder import ids
from site_builder.config import values
from site_builder.config.schema import Written, about


class TopicWords(Written, frozen=True):
    name: Annotated[str, about("The topic's name in this language.")] = ""
    description: Annotated[str, about("Its description in this language.")] = ""


class Topic(Written, frozen=True):
    name: Annotated[str, about("Its name, and its term if `terms` is absent.", max_length=200)]
    terms: Annotated[
        tuple[str, ...], about("Words and phrases, in any language, that mean it.", commas=True)
    ] = ()
    description: Annotated[str, about("A sentence or two for its page.")] = ""
    translations: Annotated[
        dict[str, TopicWords], about("`name` and `description` by language.", values.language)
    ] = {}

    @property
    def slug(self) -> str:
        return ids.slug(self.name)

    def words(self, language: str) -> TopicWords:
        own = self.translations.get(language, TopicWords())
        return TopicWords(own.name or self.name, own.description or self.description)

    def all_terms(self) -> list[str]:
        translated = [words.name for words in self.translations.values() if words.name]
        return [*(self.terms or [self.name]), *translated]
