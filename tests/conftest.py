import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot import create_bot
from bot.channel.service import Channels
from tests.helpers import Server, Terminal
from tests.unhurried import PATIENCE, lift_deadlines

# Seeded and quick. `--hypothesis-profile=fuzz` is the long run, with fresh seeds.
common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **common)
settings.register_profile("fuzz", max_examples=3_000, **common)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=6, help="how often the crash tests kill the bot")


@pytest.fixture(scope="session", autouse=True)
def no_deadlines():
    """No result depends on how fast or how busy the machine is."""
    settle = simcord.Env._settle_internal

    # simcord's `settle_timeout` does not reach the five seconds that it gives a bot to start.
    async def settle_patiently(env, **options):
        env.settle_timeout = PATIENCE
        await settle(env, **options | {"timeout": PATIENCE})

    with pytest.MonkeyPatch.context() as monkeypatch:
        lift_deadlines(monkeypatch)
        monkeypatch.setattr(simcord.Env, "_settle_internal", settle_patiently)
        yield


@pytest.fixture
def play(tmp_path, monkeypatch):
    """The terminal, on a real database, with every die that is not typed showing its lowest."""
    monkeypatch.chdir(tmp_path)
    with Terminal(tmp_path / "fumbler.db") as terminal:
        yield terminal


@pytest.fixture
async def server(tmp_path):
    """The bot in a simulated server, with a game master and two players."""
    bots = []

    def make():
        bots.append(create_bot(tmp_path / "fumbler.db", shard_count=1))
        return bots[-1]

    env = simcord.Env(make())
    try:
        await env.start()
        yield Server(env, make)
        env.raise_errors()
    finally:
        await env.shutdown()
        for bot in bots:  # simcord never closes them.
            await bot.close()


@pytest.fixture
def deferring(monkeypatch):
    """Every command is slow enough to be deferred."""
    run = Channels.run

    async def defer_and_run(channels, request, call):
        await request.defer()
        return await run(channels, request, call)

    monkeypatch.setattr(Channels, "run", defer_and_run)
