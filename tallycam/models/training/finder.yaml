# A narrow Ultralytics YOLO with an oriented-box head. Plain convolutions and ReLU only:
# on a CPU they train and run several times faster than YOLO11's attention and depthwise blocks.
nc: 1
reg_max: 8
activation: torch.nn.ReLU(inplace=True)

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64]] # 3: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, Bottleneck, [96]] # 5: stride 16
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 3, Bottleneck, [128]] # 7: stride 32

head:
  - [-1, 1, Conv, [64, 1, 1]] # 8
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Bottleneck, [64]] # 12
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, Conv, [32, 3, 1]] # 16
  - [[16, 12, 8], 1, OBB, [nc, 1]]
