"""The whole way: a real server, its camera's process, and a camera or the simulated one."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from companion.camera.sources import stream
from companion.camera.watcher import DARK
from tests.camera.stand_ins import Phone, children, is_running, live
from tests.games import record
from tests.pi.fake_pi import COMMAND, until
from tests.served import PATIENCE, Served

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It looks into /proc.")


def finding(report, check):
    return next((f["status"], f["text"]) for f in report["findings"] if f["check"] == check)


def trains_used(state):
    return [45 - player["trains_left"] for player in state["players"]]


def test_the_simulated_camera_scores_with_no_tap_and_catches_up_after_faults(tmp_path):
    with Served(tmp_path, sim=True, args=["--camera", "sim"]) as sim:
        sim.post("/api/games", record(edition="europe"))
        sim.post(
            "/api/sim/trains", {"route": ["Paris", "Brest"], "present": True, "player": "blue"}
        )
        sim.wait_for(lambda state: trains_used(state) == [0, 3])
        sim.post("/api/sim/stations", {"city": "wien", "present": True, "player": "red"})
        assert sim.get("/api/sim/trains")["stations"] == {"Wien": "red"}
        report = sim.get("/api/doctor")
        assert "1440×900" in finding(report, "Camera")[1]
        assert finding(report, "Sensor chain")[0] == "skipped"

        sim.post("/api/sim/camera", {"covered": True})
        sim.wait_for(lambda state: DARK in state["warnings"])
        sim.post("/api/sim/camera", {"unplugged": True})
        assert sim.get("/api/sim/camera") == {"covered": False, "unplugged": True}
        sim.wait_for(lambda state: stream.UNREACHABLE in state["warnings"])
        # With no player, the pieces take turns in seat order.
        sim.post("/api/sim/trains", {"route": ["Roma", "Venezia"], "present": True})
        assert sorted(sim.get("/api/sim/trains")["colours"].values()) == ["blue", "red"]
        sim.post("/api/sim/camera")
        sim.wait_for(lambda s: not s["warnings"] and (s["waiting"] or trains_used(s) == [2, 3]))

        assert "cv2" not in Path(f"/proc/{sim.process.pid}/maps").read_text()
        started = children(sim.process.pid)
        assert started.keys() == {"companion.camera.worker", "companion.sim.filming"}
        sim.kill()
        until(lambda: not any(map(is_running, started.values())))
        assert "Traceback" not in sim.console


def test_stopping_the_server_ends_the_gestures_that_wait_for_the_camera(tmp_path):
    with Served(tmp_path, sim=True, args=["--camera", "sim"]) as sim, ThreadPoolExecutor(5) as pool:
        sim.post("/api/games", record(edition="europe"))
        gestures = [
            pool.submit(sim.post, "/api/sim/stations", {"city": city, "present": True})
            for city in ("Wien", "Roma", "Riga", "Paris", "Brest")
        ]
        sim.wait_for(lambda pieces: pieces["stations"], "/api/sim/trains")
        sim.process.terminate()
        assert sim.process.wait(PATIENCE) == 0 and "Traceback" not in sim.console
        assert all(gesture.result() for gesture in gestures)


def test_a_stream_that_drops_shows_no_password_and_stops_no_game(tmp_path):
    with Phone(list) as phone:
        config = tmp_path / "config.toml"
        config.write_text(f'format = 1\n[camera]\nsource = "http://ann:hunter2@{phone.host}/"')
        with Served(tmp_path, args=["--config", config]) as served:
            state = served.wait_for(lambda state: state["warnings"] == [stream.UNREACHABLE])
            report = served.get("/api/doctor")
            assert finding(report, "Camera") == ("failed", stream.UNREACHABLE)
            phone.body = live
            served.wait_for(lambda state: not state["warnings"])
            served.post("/api/games", record())
            (worker,) = children(served.process.pid).values()
            served.process.terminate()
            assert served.process.wait(PATIENCE) == 0 and not is_running(worker)
            assert "hunter2" not in f"{state} {report} {served.console}"
        command = [COMMAND, "doctor", "--config", config, "--data", tmp_path]
        said = subprocess.check_output([*command, "--port", str(served.port)], text=True)
        assert "It sends pictures of 320×240." in said


def test_a_bad_source_is_refused_before_anything_is_made(tmp_path):
    command = [COMMAND, "serve", "--camera", "sim", "--data", tmp_path / "data", "--port", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2 and "needs --sim" in done.stderr
    assert not (tmp_path / "data").exists()
