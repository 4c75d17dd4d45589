"""A cache that is bounded by size."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """The least recently used go first. The newest stays, whatever its size."""

    def __init__(self, most: int) -> None:
        self._most, self.size = most, 0
        self._held: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        if key not in self._held:
            return None
        self._held.move_to_end(key)
        return self._held[key][0]

    def put(self, key: Hashable, value: T, size: int) -> T:
        self.size += size - self._held.pop(key, (value, 0))[1]
        self._held[key] = value, size
        while self.size > self._most and len(self._held) > 1:
            self.size -= self._held.popitem(last=False)[1][1]
        return value
