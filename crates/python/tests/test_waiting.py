"""Long calls, other threads and other processes."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time

import pytest

import lanista

# A hundred million bouts, which take hours.
ENDLESS = {"rules": "boss", "foe": "dragon", "tactic": "wary", "method": "estimate", "margin": 0.0001}


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_other_threads_run_during_a_long_call_and_ctrl_c_stops_it(coins):
    answers = []

    def meanwhile():
        while time.process_time() < start + 0.5:
            time.sleep(0.01)
        answers.append(lanista.odds(coins).win)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    start, other = time.process_time(), threading.Thread(target=meanwhile)
    other.start()
    with pytest.raises(KeyboardInterrupt):
        lanista.odds(**ENDLESS)
    other.join()
    assert answers == [lanista.odds(coins).win]

    def is_idle():
        before = time.process_time()
        time.sleep(0.5)
        return time.process_time() - before < 0.005

    assert any(is_idle() for _ in range(60)), "the work goes on"


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_can_ask_too():
    expected = lanista.odds("d20")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(lanista.odds, ["d20"]).get(timeout=120) == expected


def test_pandas_is_needed_only_for_a_data_frame():
    program = """if True:
        import sys
        sys.modules["pandas"] = sys.modules["numpy"] = None
        import lanista
        table = lanista.balance("name,armies\\nRome,10\\nVeii,4", rules="siege")
        print("Veii" in table._repr_html_(), flush=True)
        table.to_pandas()
    """
    ran = subprocess.run([sys.executable, "-c", program], check=False, capture_output=True, text=True)
    assert ran.stdout == "True\n"
    assert "pandas" in ran.stderr.splitlines()[-1]
