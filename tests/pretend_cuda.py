"""A pretend CUDA device, for finding device faults on a computer that has none.

Its tensors are the CPU's, with a mark on their storage. A torch function mode passes the mark on, reports `cuda:0` as
their device, refuses what CUDA refuses, and casts as CUDA's autocast does. It cannot see real kernels, their rounding,
their memory or other processes.

    pytest --pretend-cuda tests
    pytest --pretend-cuda --nbval-lax --nbval-current-env notebooks/*.ipynb
"""

import sys
import threading
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import torch
from accelerate import PartialState
from torch import Tensor
from torch.overrides import TorchFunctionMode

CUDA, CPU = torch.device("cuda", 0), torch.device("cpu")

# By torch's "CUDA op-specific behavior", with the names of the functions that are made of those operations.
PRODUCTS = {"linear", "matmul", "__matmul__", "__rmatmul__", "mm", "bmm", "mv", "addmm", "baddbmm", "einsum"}
TO_HALF = PRODUCTS | {f"conv{kind}{n}d" for kind in ("", "_transpose") for n in (1, 2, 3)}
TO_HALF |= {"scaled_dot_product_attention"}
TO_FLOAT = {"pow", "__pow__", "__rpow__", "square", "exp", "log", "log1p", "reciprocal", "rsqrt", "softplus", "sum"}
TO_FLOAT |= {"cumsum", "prod", "softmax", "log_softmax", "logsumexp", "layer_norm", "group_norm", "norm", "normalize"}
TO_FLOAT |= {"cdist", "cosine_similarity", "interpolate", "cross_entropy", "mse_loss", "l1_loss", "smooth_l1_loss"}
TO_FLOAT |= {"binary_cross_entropy_with_logits", "huber_loss", "kl_div"}
TO_WIDEST = {"grid_sample", "addcmul", "addcdiv", "cross", "dot", "scatter_add", "index_put", "tensordot"}

# These take tensors from any device, and give a result on that of the first.
ACROSS_DEVICES = {"copy_", "view_as", "expand_as", "reshape_as", "is_set_to", "backward", "__set__", "__deepcopy__"}
ACROSS_DEVICES |= {"_has_compatible_shallow_copy_type", "_parse_to"}
INDEXING = {"__getitem__", "__setitem__"}
MOVES = {"to", "cpu", "cuda", "type_as"}


def tensors(value):
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tensors(each)


def on_gpu(tensor):
    return not tensor.is_sparse and getattr(tensor.untyped_storage(), "on_gpu", False)


def mark(value, gpu):
    for tensor in tensors(value):
        tensor.untyped_storage().on_gpu = gpu
    return value


def placed(result, gpu, inputs):
    """The result on that device. It is copied if it shares its memory with an input on the other."""
    shared = any(each.untyped_storage() is result.untyped_storage() and on_gpu(each) != gpu for each in inputs)
    return mark(result.clone() if shared else result, gpu)


def is_cuda(device):
    return torch.device(device).type == "cuda"


def read_attribute(getter, tensor):
    name, gpu = getattr(getter.__self__, "__name__", ""), on_gpu(tensor)
    if gpu and name in ("device", "is_cuda", "is_cpu"):
        return {"device": CUDA, "is_cuda": True, "is_cpu": False}[name]
    return mark(getter(tensor), gpu) if name == "grad" else getter(tensor)  # a backward pass is out of the mode's sight


def move(name, tensor, *args, **options):
    if name in ("cpu", "cuda"):
        return placed(tensor, name == "cuda", [tensor])
    if args and isinstance(args[0], Tensor):
        return placed(tensor.to(args[0]), on_gpu(args[0]), [tensor])
    copy = options.pop("copy", False)
    device, dtype, _, layout = torch._C._nn._parse_to(*args, **options)
    gpu = on_gpu(tensor) if device is None else is_cuda(device)
    result = tensor.to(CPU if gpu else device, dtype, copy=copy, memory_format=layout or torch.preserve_format)
    return placed(result, gpu, [tensor])


def create(function, args, options):
    """For a function that is told its device, such as `torch.zeros`."""
    gpu = is_cuda(options["device"])
    if gpu and options.get("generator"):
        raise RuntimeError("Expected a 'cuda' device type for generator but found 'cpu'")
    result = function(*args, **options | {"device": CPU} if gpu else options)
    if gpu and args and isinstance(args[0], np.ndarray):
        result = result.clone()
    return placed(result, gpu, list(tensors(args)))


def check_indexing(tensor, index, value=None):
    if not on_gpu(tensor) and any(on_gpu(each) and each.ndim for each in tensors(index)):
        raise RuntimeError("indices should be either on cpu or on the same device as the indexed tensor (cpu)")
    scatters = any(np.ndim(each) for each in (index if isinstance(index, tuple) else [index]))  # a slice is copied to
    if scatters and isinstance(value, Tensor) and value.ndim and on_gpu(value) != on_gpu(tensor):
        raise RuntimeError("Expected all tensors to be on the same device, in index_put_")


def check_operands(name, inputs, options):
    """For a function with an input on the GPU. Only a single number may come from the CPU."""
    if name in ("numpy", "__array__") and not options.get("force"):
        raise TypeError("can't convert cuda:0 device type tensor to numpy. Use Tensor.cpu() first")
    if any(not on_gpu(each) and (each.ndim or name == "stack") for each in inputs):
        raise RuntimeError(f"Expected all tensors to be on the same device, but found cuda:0 and cpu, in {name}")
    if name in PRODUCTS - {"einsum"} and not inputs[0].is_floating_point():
        raise RuntimeError(f"{name} is not implemented for {inputs[0].dtype} on CUDA")
    if options.get("generator"):
        raise RuntimeError("Expected a 'cuda' device type for generator but found 'cpu'")


def cast(value, *dtypes):
    """Through each type in turn, for what autocast would touch."""
    if type(value) in (list, tuple):
        return type(value)(cast(each, *dtypes) for each in value)
    if isinstance(value, dict):
        return {key: cast(each, *dtypes) for key, each in value.items()}
    if isinstance(value, Tensor) and value.is_floating_point() and value.dtype != torch.float64:
        for dtype in dtypes:
            value = value.to(dtype)
    return value


def autocast(name, function, args, options):
    half = torch.get_autocast_dtype("cuda")
    if name == "binary_cross_entropy":
        raise RuntimeError("binary_cross_entropy is unsafe to autocast")
    if name in TO_HALF:  # as tensor cores do, round the inputs and the result, and add up in float32
        return cast(function(*cast(args, half, torch.float32), **cast(options, half, torch.float32)), half)
    if name in TO_FLOAT or (name in TO_WIDEST and any(each.dtype == torch.float32 for each in tensors(args))):
        return function(*cast(args, torch.float32), **cast(options, torch.float32))
    return function(*args, **options)


class PretendCuda(TorchFunctionMode):
    def __torch_function__(self, function, types, args=(), options=None):
        name, options = getattr(function, "__name__", ""), options or {}
        if name == "__get__":
            return read_attribute(function, *args)
        if name in MOVES:
            return move(name, *args, **options)
        if options.get("device") is not None and name != "_parse_to":
            return create(function, args, options)
        inputs = list(tensors((args, options)))
        if not any(map(on_gpu, inputs)):
            return function(*args, **options)

        if name in INDEXING:
            check_indexing(*args)
        elif name not in ACROSS_DEVICES:
            check_operands(name, inputs, options)
        if torch.is_autocast_enabled("cuda"):
            result = autocast(name, function, args, options)
        else:
            result = function(*args, **options)
        return mark(result, on_gpu(inputs[0]) if name in INDEXING | ACROSS_DEVICES else True)


def is_available():
    """Other libraries would go on to call the driver, so they are told the truth. Autocast needs only the answer."""
    asker = sys._getframe(1).f_globals["__name__"]
    return not asker.startswith(("torch", "accelerate", "transformers")) or ".amp." in asker


@contextmanager
def pretend_cuda():
    """Within the block there seems to be a GPU, in new threads too."""
    start = threading.Thread.start

    def start_pretending(thread):
        run = thread.run

        def run_pretending():
            with PretendCuda():
                run()

        thread.run = run_pretending
        start(thread)

    driver = {
        "is_available": is_available,
        "is_bf16_supported": lambda including_emulation=True: True,
        "get_device_name": lambda device=None: "pretend GPU",
        "get_device_properties": lambda device=None: SimpleNamespace(total_memory=0),
        "max_memory_reserved": lambda device=None: 0,
        "synchronize": lambda device=None: None,
    }
    with ExitStack() as patches:
        patches.enter_context(patch.multiple(torch.cuda, **driver))
        patches.enter_context(patch.object(PartialState, "default_device", torch.device("cuda")))
        patches.enter_context(patch.object(threading.Thread, "start", start_pretending))
        patches.enter_context(PretendCuda())
        yield
